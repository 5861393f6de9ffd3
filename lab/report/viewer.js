// Steps through the games that viewer.cpp put into the page.
"use strict";

/**
 * @typedef {object} Frame The start, or a ply and what it changed.
 * @property {[number, number][]} changes Cells and their new pieces, or -1.
 * @property {string} [diagram] For a game without a picture.
 * @property {string} [standing] What the picture doesn't show.
 * @property {string} [move]
 * @property {number} [mover] A seat, or -1 for chance.
 * @property {number} [score] What the mover expected.
 * @property {number} [depth]
 * @property {string} [own] The score in the engine's own unit.
 * @property {string} [pv] The start of its principal variation.
 */

/** @typedef {{name: string, style: string}} Seat */
/** @typedef {{frame: number, best: string, loss: number}} Blunder */

/**
 * @typedef {object} Game
 * @property {number} board
 * @property {Seat[]} seats
 * @property {string} result
 * @property {Frame[]} frames
 * @property {Blunder[]} blunders
 * @property {string} [judge] The agent that annotated the game.
 * @property {string} [replay] The command that repeats one of its moves, without the ply.
 */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`The page lacks #${id}`);
  }
  return element;
}

/** @type {Game[]} */
const games = JSON.parse(byId("games", HTMLScriptElement).text);
const chooser = byId("game", HTMLSelectElement);
const slider = byId("ply", HTMLInputElement);
const graph = byId("graph", SVGSVGElement);
const moveList = byId("moves", HTMLElement);
const stages = [...document.querySelectorAll(".stage")];

/** @returns {Game} */
function chosenGame() {
  return games[chooser.selectedIndex];
}

/**
 * @param {Game} game
 * @param {number} ply
 * @returns {number}
 */
function graphX(game, ply) {
  return (1000 * ply) / Math.max(game.frames.length - 1, 1);
}

/** @param {Game} game */
function drawScores(game) {
  const forTwo = game.seats.length === 2;
  const lines = game.seats.map(({ style }, seat) => {
    const points = game.frames.flatMap(({ mover, score }, ply) =>
      mover === seat && score !== undefined
        ? [`${graphX(game, ply)},${100 * (forTwo && seat === 1 ? score : 1 - score)}`]
        : [],
    );
    const line = document.createElementNS(graph.namespaceURI, "polyline");
    line.setAttribute("class", `series ${style}`);
    line.setAttribute("points", points.join(" "));
    return line;
  });
  byId("scores", SVGGElement).replaceChildren(...lines);
  byId("even", SVGPathElement).setAttribute("d", `M0 ${100 - 100 / game.seats.length}H1000`);
  const meaning = forTwo
    ? "Seat 0's expected result, as each agent saw it."
    : "What each seat expected for itself.";
  byId("graph-note", HTMLElement).textContent = game.frames.some(({ score }) => score !== undefined)
    ? meaning
    : "These agents give no scores.";
}

/**
 * @param {Game} game
 * @param {number} ply
 */
function drawBoard(game, ply) {
  const stage = stages[game.board];
  const pieces = new Map(game.frames.slice(0, ply + 1).flatMap(({ changes }) => changes));
  const changed = new Map(ply > 0 ? game.frames[ply].changes : []);
  stage.querySelectorAll("use").forEach((use, cell) => {
    const piece = pieces.get(cell) ?? -1;
    if (piece < 0) {
      use.removeAttribute("href");
    } else {
      use.setAttribute("href", `#piece-${game.board}-${piece}`);
    }
    use.nextElementSibling?.classList.toggle("changed", changed.has(cell));
  });
  stage.querySelector("pre")?.replaceChildren(game.frames[ply].diagram ?? "");
}

/**
 * Only a proof reads as 0 or 100.
 * @param {number} score
 * @returns {number}
 */
function percent(score) {
  const whole = Math.round(100 * score);
  return score === 0 || score === 1 ? whole : Math.min(Math.max(whole, 1), 99);
}

/**
 * @param {Game} game
 * @param {number} ply
 * @returns {string}
 */
function describePly(game, ply) {
  const last = game.frames.length - 1;
  const { move, mover, score, depth, own, pv } = game.frames[ply];
  const played = mover === -1 ? `chance gives ${move}` : `seat ${mover} plays ${move}`;
  const details = [own, depth ? `depth ${depth}` : "", pv ? `line ${pv}` : ""].filter(Boolean);
  const search = details.length > 0 ? ` (${details.join(", ")})` : "";
  const hope = score === undefined ? "" : `, and expects ${percent(score)}%${search}`;
  const blunder = game.blunders.find(({ frame }) => frame === ply);
  const verdict = blunder
    ? ` A blunder: ${blunder.best} was better by ${Math.round(100 * blunder.loss)}% of the point. ` +
      `'${game.replay} --ply ${ply - 1}' repeats it.`
    : "";
  const end = ply === last ? ` Game over: ${game.result}.` : "";
  return `Ply ${ply} of ${last}: ${ply === 0 ? "the start" : played}${hope}.${verdict}${end}`;
}

/** @param {Game} game */
function listMoves(game) {
  const blunders = new Set(game.blunders.map(({ frame }) => frame));
  let number = 0;
  let lastSeat = -1;
  const buttons = game.frames.slice(1).map(({ move, mover = -1 }, index) => {
    const button = document.createElement("button");
    const ply = index + 1;
    button.textContent = `${move}${blunders.has(ply) ? "??" : ""}`;
    // As in PGN, a move has a number if it is the first, or brings the turn back to seat 0.
    if (index === 0 || (mover === 0 && lastSeat > 0)) {
      number += 1;
      button.dataset.number = `${number}. `;
    }
    lastSeat = mover < 0 ? lastSeat : mover;
    button.title = `Ply ${ply}`;
    button.tabIndex = -1;
    button.className = game.seats[mover]?.style ?? "chance";
    button.classList.toggle("blunder", blunders.has(ply));
    button.addEventListener("click", () => showPly(ply));
    return button;
  });
  moveList.replaceChildren(...buttons);
  byId("judge", HTMLElement).textContent = game.judge
    ? `?? marks a blunder, as judged by ${game.judge}. This game has ${blunders.size}.`
    : "After 'ludolab annotate', this list marks the blunders.";
}

/** @param {number} ply */
function markMove(ply) {
  moveList.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = moveList.children[ply - 1];
  current?.setAttribute("aria-current", "true");
  // scrollIntoView would scroll the page too.
  moveList.scrollTop =
    current instanceof HTMLElement ? current.offsetTop - moveList.clientHeight / 2 : 0;
}

function showNextBlunder() {
  const { blunders } = chosenGame();
  const next = blunders.find(({ frame }) => frame > slider.valueAsNumber) ?? blunders[0];
  if (next) {
    showPly(next.frame);
  }
}

/** @param {number} wanted */
function showPly(wanted) {
  const game = chosenGame();
  const ply = Math.max(0, Math.min(wanted, game.frames.length - 1));
  slider.valueAsNumber = ply;
  drawBoard(game, ply);
  markMove(ply);
  byId("cursor", SVGPathElement).setAttribute("d", `M${graphX(game, ply)} 0V100`);
  byId("status", HTMLElement).textContent = describePly(game, ply);
  byId("standing", HTMLElement).textContent = game.frames[ply].standing ?? "";
}

/** @param {number} wanted */
function showGame(wanted) {
  chooser.selectedIndex = (wanted + games.length) % games.length;
  const game = chosenGame();
  stages.forEach((stage, board) => stage.toggleAttribute("hidden", board !== game.board));
  const legend = game.seats.map(({ name, style }) => {
    const item = document.createElement("li");
    item.className = style;
    item.appendChild(document.createElement("span")).textContent = name;
    return item;
  });
  byId("seats", HTMLElement).replaceChildren(...legend);
  slider.max = String(game.frames.length - 1);
  drawScores(game);
  listMoves(game);
  showPly(0);
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => showPly(0),
  back: () => showPly(slider.valueAsNumber - 1),
  forward: () => showPly(slider.valueAsNumber + 1),
  last: () => showPly(Infinity),
};

/** @type {Map<string, () => void>} */
const keys = new Map([
  ["home", actions.first],
  ["arrowleft", actions.back],
  ["arrowright", actions.forward],
  ["end", actions.last],
  ["b", showNextBlunder],
  ["p", () => showGame(chooser.selectedIndex - 1)],
  ["n", () => showGame(chooser.selectedIndex + 1)],
]);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const action = keys.get(key);
  const box = byId("viewer", HTMLElement).getBoundingClientRect();
  // Away from the viewer, Home and End still scroll the page.
  const scrolls = ["home", "end"].includes(key) && (box.bottom < 0 || box.top > window.innerHeight);
  if (action && !scrolls && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

for (const [id, action] of Object.entries(actions)) {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}
chooser.addEventListener("change", () => showGame(chooser.selectedIndex));
slider.addEventListener("input", () => showPly(slider.valueAsNumber));
graph.addEventListener("click", (event) => {
  const box = graph.getBoundingClientRect();
  showPly(Math.round(((event.clientX - box.left) / box.width) * Number(slider.max)));
});
document.addEventListener("keydown", onKey);
showGame(0);
