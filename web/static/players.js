import { follow, showBoard, showStory } from "./live.js";

follow((frame) => {
  showBoard(frame);
  showStory(frame);
});
