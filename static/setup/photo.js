// Shrinks a chosen photo before it leaves the phone. Drawing it afresh also leaves its metadata behind.
import { msg } from "../words.js";

const form = document.querySelector("#new-photo");
const { photo: input } = form.elements;
const [note, preview, add] = ["[role=alert]", "#preview", ".primary"].map((part) => form.querySelector(part));
const canvas = preview.querySelector("canvas");
// A larger file may be more than a phone can open.
const MOST_MEGABYTES = 40;
let picture, quarters, latest;

function draw(side) {
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const [wide, tall] = [picture.width, picture.height].map((length) => Math.max(1, Math.round(length * scale)));
  [canvas.width, canvas.height] = quarters % 2 ? [tall, wide] : [wide, tall];
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((quarters * Math.PI) / 2);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, -wide / 2, -tall / 2, wide, tall);
}

async function shrunk(isWanted) {
  for (let side = Number(form.dataset.side); isWanted(); side *= 0.85) {
    draw(side);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.75));
    if (blob.size <= form.dataset.bytes) return new File([blob], "photo.jpg", { type: blob.type });
  }
}

function refuse(message) {
  Object.assign(note, { textContent: message, hidden: false });
  input.value = "";
  preview.hidden = true;
}

// The form can't be sent meanwhile, so the original never is. A later choice or turn takes over from an earlier one.
async function prepare(opening) {
  const mine = (latest = {});
  const isWanted = () => latest === mine;
  add.disabled = true;
  try {
    const opened = await opening;
    if (!isWanted()) return;
    picture = opened;
    const file = await shrunk(isWanted);
    if (!isWanted()) return;
    const files = new DataTransfer();
    files.items.add(file);
    input.files = files.files;
    preview.hidden = false;
  } catch {
    if (!isWanted()) return;
    refuse(msg("This file is not a picture that this browser can open. Choose a photo, such as a JPEG or a PNG."));
  }
  add.disabled = false;
}

function chosen() {
  const [file] = input.files;
  [latest, quarters, note.hidden, preview.hidden, add.disabled] = [null, 0, true, true, false];
  if (file?.size > MOST_MEGABYTES * 1e6) refuse(msg("This file is too large. Choose a photo of {most} MB at most.", { most: MOST_MEGABYTES }));
  else if (file) prepare(createImageBitmap(file));
}

input.addEventListener("change", chosen);
preview.querySelector("button").addEventListener("click", () => {
  quarters += 1;
  prepare(picture);
});
// Back and a reload may leave a file chosen.
chosen();
