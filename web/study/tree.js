/** @typedef {{start: string, moves: string[]}} Place A variant or a position string, and the moves from there. */
/** @typedef {{text: string, step: Step | null, throwers: string[], needsDrag?: boolean}} Choice A move that can be made. */
/** @typedef {{mark: string, loss: number, text: string, best: string[], played: string[]}} Verdict */
/** @typedef {{ply: number, text: string}} Note */
/** @typedef {{parent?: number | null, ply?: number, moves: string[], comments?: Note[], marks?: Note[]}} DocumentLine */
/** @typedef {DocumentLine & {side_lines?: DocumentLine[]} & Record<string, any>} GameDocument A game of hivetool's JSON Lines. */

/**
 * @typedef {object} PlaceView What the server says of a place.
 * @property {Step[]} setup
 * @property {(Step | null)[]} steps
 * @property {string | null} last The last move in its usual spelling.
 * @property {string} side
 * @property {Choice[]} legal
 * @property {string[][]} hands
 * @property {string[]} pinned
 * @property {string | null} ending
 * @property {number} white_score If it has an ending.
 * @property {string} string
 * @property {string} hop
 */

/** A move and the position after it. Its first child continues its line. */
class MoveNode {
  ply = 0;
  /** @type {MoveNode[]} */
  children = [];
  /** @type {string[]} */
  marks = [];
  comment = "";
  /** The comment before the first move of a side line. */
  introduction = "";
  /** Whether the user made this move to see what it is worth. */
  isTried = false;
  /** @type {[Step, Step][]} The user's arrows. One that ends where it starts is a ring. */
  arrows = [];
  /** @type {PlaceView | undefined} */
  view;
  /** @type {Verdict | undefined} */
  verdict;

  /** @param {MoveNode | null} parent @param {string} text */
  constructor(parent, text) {
    this.parent = parent;
    this.text = text;
    if (parent) this.ply = parent.ply + 1;
  }

  /** @type {(text: string) => MoveNode | undefined} */
  child(text) {
    return this.children.find((child) => child.text === text);
  }

  /**
   * The node after these moves, which are added unless they are there.
   * @type {(moves: string[]) => MoveNode}
   */
  grow(moves) {
    /** @type {MoveNode} */
    let node = this;
    for (const text of moves) {
      if (!node.child(text)) node.children.push(new MoveNode(node, text));
      node = /** @type {MoveNode} */ (node.child(text));
    }
    return node;
  }

  /**
   * The nodes from the first move to this one.
   * @type {() => MoveNode[]}
   */
  path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** @type {() => string[]} */
  moves() {
    return this.path().map((node) => node.text);
  }

  /**
   * This node and the rest of its line, but nothing beyond `end`.
   * @type {(end?: MoveNode | null) => MoveNode[]}
   */
  line(end) {
    /** @type {MoveNode[]} */
    const nodes = [this];
    for (let node = nodes[0]; node !== end && node.children[0]; node = node.children[0]) nodes.push(node.children[0]);
    return nodes;
  }

  /**
   * The side lines that replace this move, if it is the first choice.
   * @type {() => MoveNode[]}
   */
  alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }
}

/** @type {(...texts: string[]) => string} */
const joined = (...texts) => texts.filter(Boolean).join(" ");

/** The endings that only a record can state. The others follow from the moves. */
const STATED_ENDINGS = ["resignation", "agreement", "timeout", "declared"];

/** A game with its side lines. */
class GameTree {
  root = new MoveNode(null, "");
  /** @type {Record<string, any>} All keys of its document that are not about moves. */
  header = {};
  /** @type {MoveNode | null} The last move of a game that was decided off the board. Moves after it are a side line. */
  end = null;
  /** @type {{name: string, version: string} | null} */
  file = null;
  /** @type {{undo: Snapshot[], redo: Snapshot[]}} */
  history = { undo: [], redo: [] };

  /** @param {GameDocument} game */
  constructor(game) {
    this.read(game);
  }

  /** @type {(place: Place, header?: Record<string, unknown>) => GameTree} */
  static of({ start, moves }, header = {}) {
    const [variant, , pieces] = start.split(":");
    const tags = pieces ? { StartPosition: start } : {};
    return new GameTree({ format: "hivetool-game", version: 1, variant, tags, ...header, moves });
  }

  /** @param {GameDocument} game */
  read({ moves, comments, marks, side_lines, result, ending, ...header }) {
    const isStated = STATED_ENDINGS.includes(ending);
    this.header = { ...header, variant: header.variant ?? "Base+MLP", ...(isStated && { result, ending }) };
    this.root = new MoveNode(null, "");
    const main = this.readLine(this.root, { moves, comments, marks });
    /** @type {MoveNode[]} */
    const ends = [];
    for (const line of side_lines ?? []) {
      const outer = typeof line.parent === "number" ? ends[line.parent] : main;
      ends.push(this.readLine(outer.path()[(line.ply ?? 1) - 2] ?? this.root, line));
    }
    this.end = isStated && main !== this.root ? main : null;
  }

  /**
   * Adds a line after a node, and gives its last node.
   * @type {(before: MoveNode, line: DocumentLine) => MoveNode}
   */
  readLine(before, { ply, moves, comments, marks }) {
    const last = before.grow(moves);
    const nodes = [this.root, ...last.path()];
    for (const note of comments ?? []) {
      const isIntroduction = ply !== undefined && note.ply < ply && ply < nodes.length;
      const node = nodes[isIntroduction ? ply : note.ply];
      if (isIntroduction) node.introduction = joined(node.introduction, note.text);
      else node.comment = joined(node.comment, note.text);
    }
    for (const note of marks ?? []) nodes[note.ply].marks.push(note.text);
    return last;
  }

  /** @type {() => GameDocument} */
  document() {
    /** @type {DocumentLine[]} */
    const sideLines = [];
    /** @type {(nodes: MoveNode[], parent: number | null, bare?: MoveNode) => void} */
    const addSideLine = (nodes, parent, bare) => {
      const own = nodes.filter((node) => node !== bare);
      const number = sideLines.push({ parent, ply: nodes[0].ply, moves: nodes.map((node) => node.text), ...notesOf(own) }) - 1;
      for (const other of own.flatMap((node) => node.alternatives())) addSideLine(other.line(), number);
    };
    const main = this.mainLine();
    for (const other of main.flatMap((node) => node.alternatives())) addSideLine(other.line(), null);
    // A side line must replace a move, so play beyond the end repeats the last one.
    if (this.end?.children.length) addSideLine(this.end.line(), null, this.end);
    return { ...this.header, moves: main.slice(1).map((node) => node.text), ...notesOf(main), side_lines: sideLines };
  }

  /** With the root. */
  mainLine() {
    return this.root.line(this.end);
  }

  /** @type {(node: MoveNode) => Place} */
  place(node) {
    return { start: this.header.tags?.StartPosition ?? this.header.variant, moves: node.moves() };
  }

  /**
   * The node after as many of these moves as it has.
   * @type {(moves: string[]) => MoveNode}
   */
  find(moves) {
    let node = this.root;
    for (const text of moves) {
      const next = node.child(text);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /**
   * Whose turn it is after so many plies.
   * @param {number} plies
   */
  sideAfter(plies) {
    const blackBegins = this.header.tags?.StartPosition?.includes(":b:") ?? false;
    return (plies % 2 === 1) === blackBegins ? "white" : "black";
  }

  /** A stated result belongs to the main line that it was stated for. */
  forgetResult() {
    const { result, ending, ...rest } = this.header;
    this.header = rest;
    this.end = null;
  }

  title() {
    const { white, black, tags } = this.header;
    return tags?.Title ?? (white || black ? `${white ?? "?"} vs ${black ?? "?"}` : "Study");
  }
}

/** @type {(nodes: MoveNode[]) => {comments: Note[], marks: Note[]}} */
const notesOf = (nodes) => ({
  comments: nodes.flatMap(({ ply, introduction, comment }) => [{ ply: ply - 1, text: introduction }, { ply, text: comment }]).filter((note) => note.text.trim()),
  marks: nodes.flatMap(({ ply, marks }) => marks.map((text) => ({ ply, text }))),
});
