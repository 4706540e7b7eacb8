// Mia. Every move is looked up in the tables of analysis/mia/pocket.py.
//
// Nobody's turn is tracked: the answer shown is the one to give if the last claim is made to you.
// A claim is { value, blind, passes }, with the `roll` as well if it is the user's own.

function newRound() {
  return { claims: [], isRolling: false };
}

// The layer that follows these claims; none follows the top one.
function layerAfter(claims) {
  const [before, last] = [claims.at(-2)?.value, claims.at(-1)?.value ?? -1];
  return DATA.layers[DATA.repeatsOnce && before === last ? `${last} repeated` : last];
}

function row(state, layer) {
  const { few, most } = DATA.coarse;
  const all = stillIn(state).slice(0, TABLE.players.length);
  const lives = all.map(({ score }) => (all.length > few ? all[0].score : score));
  const score = most ? lives.map((count) => Math.min(count, most)).join(":") : "";
  const [bids, answers] = DATA.rows[DATA.plans[score][layer.number]];
  return { bids, answers };
}

function bidOf({ value, blind }) {
  return value * DATA.ways + blind;
}

function said({ value, blind }) {
  return DATA.values[value] + (blind ? " blind" : "");
}

function rolled(state, roll) {
  const bid = row(state, layerAfter(state.round.claims)).bids[roll];
  const claim = { value: Math.floor(bid / DATA.ways), blind: bid % DATA.ways, passes: 0, roll };
  state.round = { claims: [...state.round.claims, claim], isRolling: false };
}

function aboutMyClaim(claim, layer) {
  const kind = claim.blind
    ? "Roll again, and claim it without looking."
    : claim.roll >= claim.value
      ? "That is true, so a call costs the caller."
      : "That is a bluff.";
  return {
    about: `You rolled ${DATA.values[claim.roll]}`,
    move: `Say ${said(claim)}`,
    reason: `${kind} Ordinary friends call it ${layer.called[bidOf(claim)]}% of the time.`,
  };
}

function aboutAnAnswer(state, claim, layer) {
  const isTop = claim.value === DATA.values.length - 1;
  const isBack = claim.passes === stillIn(state).length - 1;
  let answer = DATA.answers[row(state, layer).answers[bidOf(claim)]];
  let reason = `From ordinary friends that is a lie ${layer.lies[bidOf(claim)]}% of the time.`;
  if (!isTop) reason += ` ${DATA.reaches[claim.value + 1]}% of rolls would beat it.`;
  if (isBack && claim.roll !== undefined && !claim.blind) {
    answer = claim.roll < claim.value ? "call" : "trust";
    reason = `That is your own cup, with ${DATA.values[claim.roll]} in it.`;
  } else if (isBack && answer !== "call") {
    answer = "trust";
  }
  const before = state.round.claims.at(-2);
  const words = { call: "Call", trust: isTop ? "Give up" : "Trust", pass: "Pass", "pass-up": "Pass up" };
  return {
    about: `To you: ${said(claim)} ${before ? `after ${DATA.values[before.value]}` : "as the first claim"}`,
    move: words[answer],
    isCall: answer === "call",
    reason,
  };
}

function advice(state) {
  const { claims, isRolling } = state.round;
  const [claim, layer] = [claims.at(-1), layerAfter(claims.slice(0, -1))];
  if (isRolling) return { about: claim && `After ${said(claim)}`, ask: "Tap your roll" };
  if (!claim) return { ask: "Tap the claims", note: "or the last two before your turn" };
  const isMine = claim.roll !== undefined && !claim.passes;
  return isMine ? aboutMyClaim(claim, layer) : aboutAnAnswer(state, claim, layer);
}

function screen(state) {
  const { claims, isRolling } = state.round;
  const [last, next] = [claims.at(-1), layerAfter(claims)];
  const keys = DATA.values.map((label, value) => {
    if (isRolling) return { label, edit: (x) => rolled(x, value) };
    const claim = (x) => x.round.claims.push({ value, blind: 0, passes: 0 });
    return { label, edit: value >= next?.lowest && claim };
  });
  const passing = (label, rise) => ({
    label,
    edit: last && next && !isRolling && ((x) => {
      const claim = x.round.claims.at(-1);
      Object.assign(claim, { value: claim.value + rise, passes: claim.passes + 1 });
    }),
  });
  const blind = (x) => (x.round.claims.at(-1).blind ^= 1);
  const extras = [
    DATA.ways > 1 && { label: "Blind", kind: last?.blind && "on", edit: last && !isRolling && blind },
    DATA.passing && passing("Passed", +(DATA.passing === "higher")),
    DATA.passing === "either" && passing("Passed up", 1),
  ].filter(Boolean);
  const roll = (x) => (x.round.isRolling = !isRolling);
  return {
    ...advice(state),
    keypads: extras.length ? [keys, extras] : [keys],
    bar: [{ label: "My roll", kind: isRolling ? "main on" : "main", edit: next && roll }],
  };
}
