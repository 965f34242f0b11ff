/** The lines to aim for against an opponent. */
import { onSubmit } from "../shared/controls.js";
import { byId, element, field, pressable, setTexts } from "../shared/dom.js";
import { withWholeMoves } from "../shared/review.js";
import { counted } from "../shared/words.js";
import { ask, Job } from "./api.js";
import { rememberName, startRound } from "./drills.js";
import { exploreAgainst } from "./explorer.js";
import { open } from "./game.js";
import { state, watch } from "./state.js";

/** @import {Aim} from "../types" */

const preparing = new Job();

/** @type {(aim: Aim, opponent: string) => HTMLElement} */
const aimEntry = (aim, opponent) => {
  const { place, side, note } = aim;
  const show = () => {
    exploreAgainst(opponent, side);
    return open({ start: [place.start, ...place.moves].join(";") }, (tree) => tree.end);
  };
  const drill = async () => startRound({ study: await ask("save_aim", aim), side });
  return element(
    "li",
    element("p", element("strong", ...withWholeMoves(place.moves.join("; ")))),
    element("p", ...withWholeMoves(note)),
    element("div.row", pressable("Show", show, "button.framed"), pressable("Save and drill", drill, "button.framed")),
  );
};

/** @param {string} text */
const tell = (text) => setTexts({ "practice-status": text });

const prepare = async () => {
  if (!field("my-name").reportValidity()) return;
  await rememberName();
  const { hello, tree } = state;
  const opponent = field("opponent").value.trim();
  const request = { place: tree.place(tree.mainLine[0]), player: hello.player ?? "", opponent };
  byId("aims").replaceChildren();
  const aims = await preparing
    .ask("prepare", request, ([, all]) => tell(`The engine is judging ${counted(all, "position")}…`))
    .finally(() => tell(""));
  tell(aims.length === 0 ? "These games show no line to aim for." : "");
  byId("aims").replaceChildren(...aims.map((aim) => aimEntry(aim, opponent)));
  byId("aims").scrollIntoView({ block: "nearest" });
};

onSubmit({ "preparation-form": prepare });
watch(
  () => [state.dialog === "practice-dialog"],
  () => preparing.stop(),
);
