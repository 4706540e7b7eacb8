// Perudo. `weigh` does the sums of analysis/liars_dice/pocket.py, in the same order.
//
// Nobody's turn is tracked: the last bids are taken for those of the players just before the user.
// A bid is { count, face }. It is tapped as a `count`, past any that were `skipped`, and a face.

const COUNTS_SHOWN = 12;

function newRound(players, loser) {
  const isPalifico =
    DATA.palifico && players[loser]?.score === 1 && !players[loser].hadPalifico &&
    players.filter((player) => player.score).length > 2;
  if (isPalifico) players[loser].hadPalifico = true;
  return { hand: [], bids: [], count: null, skipped: 0, isPalifico };
}

function summed(first, second) {
  const total = Array(first.length + second.length - 1).fill(0);
  first.forEach((chance, at) => second.forEach((other, more) => (total[at + more] += chance * other)));
  return total;
}

function atLeast(chances, count) {
  return chances.slice(Math.max(0, count)).reduce((sum, chance) => sum + chance, 0);
}

function isLegal({ bids, isPalifico }, count, face) {
  const [kind, last] = [DATA.kinds[+isPalifico], bids.at(-1)];
  if (!last) return kind.opens.includes(face);
  if (isPalifico && face !== last.face) return false;
  return kind.places[count][face - 1] > kind.places[last.count][last.face - 1];
}

// Each move with its worth, and the chance that its bid holds.
function weigh(state, dice) {
  const { hand, bids, isPalifico } = state.round;
  const [kind, last, others] = [DATA.kinds[+isPalifico], bids.at(-1), stillIn(state).slice(1)];
  const cups = others.map(({ score }, at) => {
    const named = isPalifico ? 0 : (bids.at(at - others.length)?.face ?? 0);
    return kind.holdings[score][named];
  });
  const [gain, unseen, moves] = [1 / others.length, dice - others[0].score, []];
  const onward = DATA.onward * gain * (others.length > 1);
  for (let face = 1; face <= DATA.sides; face++) {
    const mine = hand.filter((die) => die === face || die === kind.wild).length;
    const [theirs, ...further] = cups.map((cup) => cup[face - 1]);
    const [rest, doubts] = [further.reduce(summed, [1]), kind.doubts[unseen][face - 1]];
    const chanceOf = (count) => atLeast(summed(theirs, rest), count - mine);
    if (last?.face === face) {
      const holds = chanceOf(last.count);
      moves.push({ isCall: true, worth: (1 - holds) * gain - holds, holds });
    }
    for (let count = 1; count <= dice; count++) {
      if (!isLegal(state.round, count, face)) continue;
      const worth = theirs.reduce((sum, chance, held) => {
        const holds = atLeast(rest, count - mine - held);
        const call = count > held ? doubts[Math.min(count - held, unseen + 1)] : 0;
        return sum + chance * (call * (holds * gain - (1 - holds)) + (1 - call) * onward);
      }, 0);
      moves.push({ count, face, worth, holds: chanceOf(count) });
    }
  }
  return moves;
}

function said({ count, face }) {
  return `${count}\u00a0×\u00a0${face}`;
}

function advice(state, dice) {
  const [moves, last] = [weigh(state, dice), state.round.bids.at(-1)];
  const best = moves.reduce((most, move) => (move.worth > most.worth ? move : most));
  const percent = (chance) => (chance > 0.99 ? "over 99" : Math.round(100 * chance));
  const holds = (bid, move) => `${said(bid)} holds ${percent(move.holds)}% of the time`;
  const chances = [
    last && holds(last, moves.find((move) => move.isCall)),
    !best.isCall && holds(best, best),
  ];
  return {
    about: last ? `To you: ${said(last)}` : "If you open",
    move: best.isCall ? "Dudo" : said(best),
    isCall: best.isCall,
    reason: `By your dice and the faces named, ${chances.filter(Boolean).join(", and ")}.`,
  };
}

function screen(state) {
  const { hand, bids, count, skipped, isPalifico } = state.round;
  const dice = stillIn(state).reduce((sum, { score }) => sum + score, 0);
  const faces = Array.from({ length: DATA.sides }, (_, at) => at + 1);
  const flip = (x) => Object.assign(x.round, { isPalifico: !isPalifico, bids: [], count: null });
  const bar = DATA.palifico ? [{ label: "Palifico", kind: isPalifico && "on", edit: flip }] : [];
  const mine = `${hand.join(" ")}, of ${dice} dice${isPalifico ? "; palifico" : ""}`;
  if (hand.length < state.players[0].score) {
    const keys = faces.map((face) => ({ label: face, kind: "face", edit: (x) => x.round.hand.push(face) }));
    return { about: hand.length ? mine : "", ask: "Tap your dice", keypads: [keys], bar };
  }

  const all = Array.from({ length: dice }, (_, at) => at + 1);
  const legal = all.filter((each) => faces.some((face) => isLegal(state.round, each, face)));
  const from = Math.max(0, Math.min(skipped, legal.length - COUNTS_SHOWN));
  const counts = legal.slice(from, from + COUNTS_SHOWN).map((each) => ({
    label: `${each}×`,
    kind: each === count ? "count on" : "count",
    edit: (x) => (x.round.count = each),
  }));
  if (from + COUNTS_SHOWN < legal.length) {
    counts[COUNTS_SHOWN - 1] = { label: "…", edit: (x) => (x.round.skipped = from + COUNTS_SHOWN - 1) };
  }
  const bid = (face) => (x) =>
    Object.assign(x.round, { bids: [...bids, { count, face }], count: null, skipped: 0 });
  const named = faces.map((face) => ({
    label: face,
    kind: "face",
    edit: count && isLegal(state.round, count, face) && bid(face),
  }));
  const shown = advice(state, dice);
  return { ...shown, about: `${mine}\n${shown.about}`, keypads: [counts, named], bar };
}
