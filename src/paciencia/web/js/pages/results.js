/** The Copy button on a Daily's leaderboard. */
import { byId, write } from "../dom.js";
import { share } from "./share.js";

document.getElementById("share")?.addEventListener("click", async () => {
  write("shared", await share(byId("share-text")));
});
