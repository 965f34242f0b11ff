// Written by `HIVETOOL_WRITE_TYPES=1 cargo test --lib types`.
export type Aim = { side: Side,
/** After a mistake of the opponent's, it goes on with the answer. */
place: Place, note: string,
/** That of the study to which it would be added. */
title: string, };
export type Analysis = { depth: number, lines: Array<EngineLine>, };
export type AnalysisRequest = { place: Place, seconds: number, };
export type AnswerRequest = { task: Task,
/** Without one, the user asks to be shown the answer. */
tried: string | null, };
/** A move, and what the position after it is worth. */
export type Appraisal = [string, Worth];
export type AppraisalRequest = { place: Place, moves: Array<string>, };
export type Attempt = { task: string,
/** The game with the mistake, by which a task that is due is found again. */
game: string | null, solved: boolean, };
export type BoardId = number;
export type BoardView = { id: BoardId,
/** Of two views of a board, the later has the higher one. */
revision: number, title: string, variant: string, tags: { [key in string]: string }, stated: Stated | null,
/** How the game has ended, in words. */
result: string | null,
/** The name of its file. */
file: string | null,
/** The game as PGN, while it has no file. */
unsaved: string | null, tree: TreeView, can_undo: boolean, can_redo: boolean, review: ReviewView | null, my_side: Side | null, sparring: Sparring | null,
/** The node to go to. */
focus: NodeId | null,
/** What the user should be told. */
remarks: Array<string>, };
/** What the page's script draws. */
export type Book = { setup: Array<[string, number, number]>,
/** The position and the moves that lead to the start. */
after: [string, string],
/** It reads the same games. A site has none. */
command: string | null, needs_folder: boolean, scorer: string,
/** A player has one for each colour. */
sides: Array<BookSide>, };
export type BookSide = { tally: Tally, moves: Array<Branch>, };
export type Branch = {
/** The position before the move. The start is 0. */
from: number, to: number,
/** Whether `to` is drawn and spelled as this move leaves it. */
is_main: boolean, text: string, step: [string, number, number] | null, share: number, tally: Tally,
/** Of the position after it, if other moves lead there too. */
reached: Tally | null, rating: number | null,
/** The second player's games with it. */
against: Tally | null,
/** The chance after it, its cost, and a better move. */
judged: [string, string, string] | null, example: string,
/** That of the example, on a site. */
page: string | null, };
/** A legal move, as a page offers it. */
export type Choice = { text: string,
/** A pass has none. */
step: [string, number, number] | null,
/** The pieces that can make this move as a throw. */
throwers: Array<string>, };
export type Edit = { "play": string } | { "follow": Array<string> } | { "comment": { text: string, before: string, continues: boolean, } } | { "mark": string } | { "arrow": [[number, number], [number, number]] } | "clear_arrows" | "promote" | "make_main" | "delete" | { "details": { tags: Array<[string, string]>, stated: Stated | null, } } | "add_review" | "undo" | "redo" | "save" | "take_back" | "resign" | "stop_sparring";
export type EditRequest = { board: BoardId, node: NodeId, edit: Edit, };
export type EngineLine = { worth: Worth, moves: Array<string>, first: Choice | null, };
export type ExplorerRequest = { place: Place,
/** Only this player's games count, and results are theirs. Otherwise they are White's. */
player: string | null,
/** The side that the player has. */
side: Side | null,
/** This player's games with the other side are set beside them. */
opponent: string | null, };
export type ExplorerView = { tally: Tally,
/** That of the opponent's games, here and for each move. */
against: Tally | null, moves: Array<[Choice, Tally, Tally | null]>, examples: Array<GameRow>, in_other_variants: number, has_games: boolean, is_loading: boolean, };
export type Feedback = { is_right: boolean, text: string,
/** The move that was tried with its refutation, or the answer. */
line: Array<string>, };
export type GameList = { rows: Array<GameRow>, selected: number,
/** The games that lack what a filter asks about. */
unjudged: number, all: number, is_loading: boolean,
/** About names that no game has. */
complaints: Array<string>,
/** What was left out of the inputs. */
notes: Array<string>,
/** The name of each drop, and the number of its games. */
drops: Array<[string, number]>, };
/** A game's line in a list. */
export type GameRow = { number: number,
/** Where to open it. */
ply: number | null, title: string, score: string | null, ending: string, date: string | null, plies: number, event: string | null, variant: string | null, address: string, drop: string | null, };
export type Hello = {
/** Tells this run of the server from others. */
run: number, player: string | null, folder: string,
/** The game to start with, by its number in the list. */
first_game: number | null,
/** The name of each, and its pieces. */
variants: Array<[string, Array<string>]>, endings: Array<string>,
/** Those that a query can name. */
facts: Array<string>, };
export type ImportRequest = {
/** That of the file. A pasted text has none. */
name: string | null,
/** If it came with other files, the name under which they are all kept. */
group: string | null, };
export type Imported = {
/** A single game or position is opened. */
board: BoardView | null,
/** The games that have joined the list. */
added: number, duplicates: number,
/** One for each game that is not valid. */
faults: Array<string>, warnings: Array<string>, };
export type JudgeRequest = { board: BoardId, node: NodeId, };
export type ListRequest = {
/** A `Selection`. It is read apart, so that an error can name its field. */
selection: Record<string, unknown>,
/** The name of a key, or anything else for the order of the inputs. */
sort: string, offset: number, };
/** Names a node of one [`GameTree`](super::GameTree), through all edits and undos. */
export type NodeId = number;
/** Most moves have no notes, so what is empty is left out. */
export type NodeView = { id: NodeId, parent?: NodeId | null, text: string,
/** The root and a pass have none. */
step?: [string, number, number] | null, is_throw?: boolean, is_engine_line?: boolean,
/** People's marks, as signs. */
marks?: Array<string>, comment?: string,
/** The comment before the first move of a side line. */
introduction?: string, arrows?: Array<[[number, number], [number, number]]>,
/** The seconds spent on the move. */
spent?: number | null,
/** The seconds that the mover has left. */
clock?: number | null, verdict?: Verdict | null,
/** The string of its position, where a page offers that. */
position?: string | null, };
export type Place = {
/** A position string. */
start: string, moves: Array<string>, };
export type PositionView = { legal: Array<Choice>, pinned: Array<string>,
/** If the board has decided the game: how, and White's score. */
ending: [string, number] | null, string: string, hop: string, };
export type PreparationRequest = {
/** Only the games of its variant count. */
place: Place, player: string, opponent: string, };
export type Puzzle = { side: Side, moves: number, setup: Array<[string, number, number]>,
/** All that are in play. */
pieces: Array<string>, themes: string, source: string, turn: PuzzleTurn, };
/** The moves that the solver has. */
export type PuzzleTurn = {
/** The quickest first. */
wins: Array<Win>,
/** Each with the pieces that can make it as a throw. */
others: Array<[[string, number, number] | null, Array<string>]>, };
/** Why a request cannot be met, in words for the user. */
export type Refusal = { error: string,
/** The text of a query in three parts, of which the second is wrong. */
excerpt: [string, string, string] | null,
/** Whether it is the disk that has refused. */
is_unsaved: boolean, };
export type Removal = { drop: string,
/** Without one, all games of the drop go. */
number: number | null, };
export type RepertoireRequest = {
/** The name of its file. */
study: string, side: Side, };
/** What the page's script draws. */
export type Replay = { tree: TreeView, names: [string, string], review: ReviewView | null,
/** White's chance in each position of the game, in words. */
standings: Array<string | null>,
/** The best move, if only the last position is judged. */
best: [string, number, number] | null,
/** What to mark on the last position of an invalid game, each cell with its class. */
fault: Array<[string, number, number]> | null,
/** The move that it goes on with. */
refused: string | null,
/** The one to show first. */
ply: number, };
/** The review of a game. */
export type ReviewView = {
/** White's, in each position. */
chances: Array<number>, turning_points: Array<TurningPoint>, sides: [SideSummary, SideSummary], };
export type RoundView = { tasks: Array<Task>,
/** When the first task is due that must still wait, in seconds since 1970. */
next_due: number | null, };
export type SetupRequest = { variant: string, side: Side,
/** Each stack from the bottom. */
pieces: Array<[string, number, number]>,
/** The piece that has just moved, and so cannot be thrown. */
resting: string | null, };
export type Side = "white" | "black";
export type SideSummary = { accuracy: number | null,
/** Its moves marked `?!`, `?` and `??`. */
grades: [number, number, number], };
export type Source = { "board": BoardId } | { "start": string } | { "game": number } | { "study": string } | { "sparring": { start: string, date: string, terms: Sparring, } };
export type Sparring = {
/** The user's. */
side: Side, level: number, seed: number, };
/** A result that the board does not show. */
export type Stated = "black_resigns" | "black_timeout" | "white_wins" | "white_resigns" | "white_timeout" | "black_wins" | "agreement" | "draw";
export type StudyRow = { name: string, title: string,
/** A file without a valid game has none. */
plies: number | null,
/** In seconds since 1970. */
changed: number, };
/** Games and their results, for the explorer of any page. */
export type Tally = { games: number,
/** Won, drawn and lost. */
results: [number, number, number],
/** In words: the score, and its 95% interval, which is empty for one game. */
score: [string, string] | null, };
export type Task = { id: string,
/** The id of the game, if the task is a mistake. */
game: string | null, title: string, source: Source,
/** The whole game of a mistake, or the way to a position of a repertoire. */
place: Place,
/** The plies before the position. */
ply: number,
/** The moves that a repertoire has here. */
answers: Array<string>, };
export type TreeView = {
/** The string of the first position. */
start: string, setup: Array<[string, number, number]>,
/** All pieces of the variant. */
pieces: Array<string>, first_side: Side,
/** The root comes first, and each line before its side lines. */
nodes: Array<NodeView>,
/** The last move of the game. */
end: NodeId, };
export type TurningPoint = { ply: number, loss: number, };
/** What a move cost, and why. */
export type Verdict = { mark: string,
/** Whether nothing speaks against the move. */
is_good: boolean, text: string,
/** A better line, if the move is marked or misses a win. */
better: Array<string>, better_step: [string, number, number] | null, };
export type Win = {
/** The move, and the defence or all that follows. */
line: Array<Choice>, next: PuzzleTurn | null, is_slower: boolean, };
/** What a position is worth. */
export type Worth = {
/** White's. */
chance: number,
/** The side that wins by force, and within how many plies. */
proof: [Side, number] | null, };
export type Calls = {
  hello: { request: null, result: Hello, progress: never },
  remember_name: { request: string, result: null, progress: never },
  players: { request: null, result: Array<string>, progress: never },
  open: { request: Source, result: BoardView, progress: never },
  edit: { request: EditRequest, result: BoardView, progress: never },
  judge: { request: JudgeRequest, result: BoardView, progress: null },
  review: { request: BoardId, result: BoardView, progress: number },
  engine_move: { request: BoardId, result: BoardView, progress: null },
  pgn: { request: BoardId, result: [string, string], progress: never },
  position: { request: Place, result: PositionView, progress: never },
  line: { request: Place, result: TreeView, progress: never },
  setup: { request: SetupRequest, result: string, progress: never },
  analyze: { request: AnalysisRequest, result: Analysis | null, progress: Analysis },
  appraise: { request: AppraisalRequest, result: null, progress: Appraisal },
  explore: { request: ExplorerRequest, result: ExplorerView, progress: never },
  prepare: { request: PreparationRequest, result: Array<Aim>, progress: [number, number] },
  save_aim: { request: Aim, result: string, progress: never },
  games: { request: ListRequest, result: GameList, progress: [number, number] },
  import: { request: ImportRequest, result: Imported, progress: null },
  remove_games: { request: Removal, result: string, progress: never },
  restore_games: { request: string, result: null, progress: never },
  studies: { request: null, result: Array<StudyRow>, progress: never },
  delete_study: { request: string, result: string, progress: never },
  restore_study: { request: string, result: string, progress: never },
  mistakes: { request: string, result: RoundView, progress: number },
  repertoire: { request: RepertoireRequest, result: RoundView, progress: never },
  answer: { request: AnswerRequest, result: Feedback, progress: null },
  attempt: { request: Attempt, result: null, progress: never },
};
