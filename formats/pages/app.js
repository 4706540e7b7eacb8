// The page around a game: the score, the seats, undo, and keeping the evening.
//
// A state is { players, round }. The players are in playing order, starting with the user. The
// game's script gives `newRound`, and `screen`, which says what to show for a state.

const STORE = `mia-shell ${TABLE.id}`;
const MOST_UNDONE = 200;
const $ = (id) => document.getElementById(id);

let states = stored() ?? [newGame(TABLE.players)];
let showsReason = false;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null; // some browsers keep nothing for a local file
  }
}

function newGame(players) {
  const fresh = players.map(({ name, start }) => ({ name, start, score: start }));
  return { players: fresh, round: newRound(fresh) };
}

function change(edit) {
  const state = structuredClone(states.at(-1));
  edit(state);
  keep([...states, state].slice(-MOST_UNDONE));
}

function keep(latest) {
  [states, showsReason] = [latest, false];
  try {
    localStorage.setItem(STORE, JSON.stringify(states));
  } catch {
    $("rule").prepend(element("p", "This browser will not keep the evening through a reload."));
  }
  draw();
}

function stillIn(state) {
  return state.players.filter((player) => player.score > 0);
}

function result(state) {
  const left = stillIn(state);
  if (!state.players[0].score) return "You are out";
  if (left.length < TABLE.fewest) return left.length > 1 ? "Game over" : "You win";
}

// Names are only ever set as text.
function element(tag, content, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

// A key is { label, edit }, and is disabled without an edit.
function button({ label, edit, kind, title = "" }) {
  const onclick = () => change(edit);
  return element("button", label, { onclick, disabled: !edit, className: kind || "", title });
}

function keypad(keys) {
  return element("div", keys.map(button), { className: "keys" });
}

function loses(seat) {
  return (state) => {
    if (TABLE.unit) state.players[seat].score -= 1;
    state.round = newRound(state.players, seat);
  };
}

function draw() {
  const state = states.at(-1);
  const again = { label: "New game", kind: "main", edit: (x) => Object.assign(x, newGame(x.players)) };
  const shown = result(state) ? { ask: result(state), keypads: [], bar: [again] } : screen(state);
  $("about").textContent = shown.about ?? "";
  $("move").textContent = shown.move ?? shown.ask;
  $("move").className = shown.move ? (shown.isCall ? "stop" : "") : "ask";
  $("move").classList.toggle("long", shown.move?.length > 8);
  $("reason").textContent = shown.note ?? (showsReason ? shown.reason : shown.reason && "Tap for the reason");
  $("hint").textContent = TABLE.unit ? `Tap whoever loses a ${TABLE.unit}` : "Tap whoever lost";
  $("scores").replaceChildren(
    ...state.players.map(({ name, score }, seat) => {
      const label = [element("span", name), element("b", TABLE.unit ? score || "out" : "")];
      return button({ label, edit: score && !result(state) && loses(seat) });
    }),
  );
  $("keys").replaceChildren(...shown.keypads.map(keypad));
  $("bar").replaceChildren(
    element("button", "Undo", { onclick: () => keep(states.slice(0, -1)), disabled: !states[1] }),
    element("button", "Table", { onclick: () => document.querySelector("dialog").showModal() }),
    ...shown.bar.map(button),
  );
  drawSeats(state);
}

function drawSeats({ players }) {
  // The round starts afresh when the score is corrected, but goes on after a change of seats.
  const add = (seat, more) => (state) => {
    state.players[seat].score += more;
    state.round = newRound(state.players);
  };
  const rows = players.map(({ name, score }, seat) => {
    const onchange = (event) => change((x) => (x.players[seat].name = event.target.value));
    const earlier = (x) => x.players.splice(seat - 1, 0, ...x.players.splice(seat, 1));
    const cells = [
      element("input", [], { value: name, onchange, ariaLabel: "Name" }),
      button({ label: "−", title: "One less", edit: TABLE.unit && score && add(seat, -1) }),
      element("b", TABLE.unit ? score : ""),
      button({ label: "+", title: "One more", edit: score < TABLE.most && add(seat, 1) }),
      button({ label: "↑", title: "One seat earlier", edit: seat && earlier }),
    ];
    return element("div", cells, { className: "seat" });
  });
  const start = Math.max(...players.map((player) => player.start));
  const join = (state) => state.players.push({ name: "New", start, score: start });
  const keys = keypad([
    { label: "Reverse", edit: (state) => state.players.push(...state.players.splice(1).reverse()) },
    { label: "Add one", edit: players.length < TABLE.seats && join },
    { label: "New game", edit: (state) => Object.assign(state, newGame(state.players)) },
  ]);
  const leave = (state) => (state.players = stillIn(state));
  const canLeave = players.some((x) => !x.score) && !result({ players });
  const last = keypad([{ label: "Remove who is out", edit: canLeave && leave }]);
  last.append(element("button", "Done", { onclick: () => document.querySelector("dialog").close() }));
  $("seats").replaceChildren(...rows, keys, last);
}

$("advice").onclick = () => {
  showsReason = !showsReason;
  draw();
};
draw();
document.querySelector("main").hidden = false;
