/** Short messages, and whether the user's work is saved. */
import { byId, setShown, setTexts } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { Refused, ServerGone } from "./api.js";
import { state, watch } from "./state.js";

const LOST =
  "hivetool is no longer running, so this page is read-only. A comment that you type waits in this browser. " +
  "Start hivetool again, and open the address that it prints.";
let timer = 0;

/** Shows a message for as long as it takes to read, or until the next press. @param {string} text */
export const notify = (text) => {
  const notice = byId("notice");
  notice.textContent = text;
  // Shown anew, it comes on top of an open dialog.
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => notice.hidePopover(), 2500 + 70 * text.length);
};

const saving = () => {
  const { board, sending, waiting, isLost, diskError } = state;
  if (diskError || (isLost && waiting > 0)) return "Not saved";
  if (isLost) return "Read-only";
  if (sending + waiting > 0) return "Saving…";
  if (board?.file) return "Saved";
  return board?.can_undo ? "Not saved" : "";
};

watch(
  () => [saving(), state.isLost, state.diskError],
  () => {
    const trouble = state.isLost
      ? LOST
      : state.diskError && `Your last change is not saved. ${sentence(state.diskError)}`;
    setTexts({ saved: saving(), trouble });
    setShown({ trouble });
    byId("saved").classList.toggle("bad", trouble !== "");
  },
);
addEventListener("pointerdown", () => byId("notice").hidePopover());

// A call that fails needs no handler of its own: a refusal is shown, and a lost server has its banner.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refused && !reason.refusal.is_unsaved) notify(sentence(reason.message));
  if (reason instanceof Refused || reason instanceof ServerGone || reason?.name === "AbortError")
    event.preventDefault();
});
