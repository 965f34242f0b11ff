/** New games, and the title, the players and the result of a game. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, field, setEnabled, setTexts } from "../shared/dom.js";
import { sentence, today } from "../shared/words.js";
import { refused } from "./api.js";
import { onOpen } from "./dialogs.js";
import { edit, open } from "./game.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {Stated} from "../types" */

/** Each is named after its tag. */
const inputs = [...byId("details").querySelectorAll("input")];

/** A refusal is shown in the form, which stays open. */
const saveDetails = async () => {
  const changed = inputs.filter(({ name, value }) => value.trim() !== state.board?.tags[name]);
  const stated = /** @type {Stated | ""} */ (field("stated").value) || null;
  try {
    await edit({ details: { tags: changed.map(({ name, value }) => [name, value]), stated } });
    update({ dialog: null });
  } catch (error) {
    setTexts({ "details-error": sentence(refused(error).error) });
  }
};

const recordGame = async () => {
  await open({ start: field("new-variant").value }, undefined, { hasEngine: false, dialog: "details-dialog" });
  field("details-date").value = today();
};

watch(
  () => [state.board, canEdit()],
  () => {
    if (!state.board) return;
    const { title, variant, tags } = state.board;
    const facts = [variant, tags.Date, tags.Event, tags.Round && `round ${tags.Round}`, tags.Site];
    setTexts({ title, facts: facts.filter(Boolean).join(", ") });
    setEnabled({ "open-details": canEdit() });
    document.title = `${title} - hivetool`;
  },
);
onOpen("details-dialog", () => {
  for (const input of inputs) input.value = state.board?.tags[input.name] ?? "";
  field("stated").value = state.board?.stated ?? "";
  setTexts({ "details-error": "" });
});
onOpen("new-dialog", () => {
  field("new-variant").value = state.board?.variant ?? "";
});
onSubmit({ details: saveDetails });
onClick({ "new-board": () => open({ start: field("new-variant").value }), "new-record": recordGame });
