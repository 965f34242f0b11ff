/** Starts the study page. Each module watches the state, and binds its own controls. */
import "./details.js";
import "./explorer.js";
import "./importing.js";
import "./notation.js";
import "./preparation.js";
import "./share.js";
import "./studies.js";
import "./typing.js";
import { ask } from "./api.js";
import { recoverDrafts } from "./comment.js";
import { refresh } from "./game.js";
import { restore } from "./history.js";
import { update } from "./state.js";

// Nothing polls. A page that is looked at again asks what has become of the server and of its board.
addEventListener("focus", refresh);

update({ hello: await ask("hello", null), drill: history.state?.drill ?? null });
await restore();
await recoverDrafts();
