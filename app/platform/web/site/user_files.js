// The user's files: chosen or dropped ones go into the program's one folder, and saved ones come
// out of it as downloads.
import { afterClick, element, showCard } from "./page.js";

/** A file is held in memory whole. */
export const largestFileBytes = 512 << 20;

export class UserFiles {
  #fs;
  #call;

  /** @param {EmscriptenFS} fs @param {Call} call */
  constructor(fs, call) {
    this.#fs = fs;
    this.#call = call;
    fs.mkdirTree("/files");
    fs.chdir("/files");
    const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
    chooser.onchange = () => this.#open([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
    // Without these, the browser would leave the page for the file.
    addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])]);
    });

    /** @type {Services} */
    this.services = {
      chooseFiles: ({ text }) => {
        chooser.accept = text;
        afterClick(() => chooser.click());
      },
      download: ({ text }) => this.#download(text),
    };
  }

  /**
   * Returns its name in the folder. One with no ending could be taken for a built-in name.
   * @param {string} wanted
   * @param {Uint8Array} bytes
   */
  add(wanted, bytes) {
    const plain = wanted.replace(/^.*[/\\]|\p{Cc}/gu, "").replace(/^\.+/, "").slice(-200);
    const name = plain.includes(".") ? plain : `${plain || "file"}.json`;
    this.#fs.writeFile(name, bytes, { canOwn: true });
    return name;
  }

  /** Whether the folder still has these bytes under that name. @param {string} name @param {Uint8Array} bytes */
  holds(name, bytes) {
    const now = this.#fs.analyzePath(name).exists ? this.#fs.readFile(name) : undefined;
    return now?.length === bytes.length && now.every((byte, i) => byte === bytes[i]);
  }

  /** All are in place before the first is opened, as a lesson may name a scene that came with it. @param {File[]} files */
  async #open(files) {
    const names = [];
    for (const file of files) {
      try {
        if (file.size > largestFileBytes) throw new Error(`it is larger than the limit of ${largestFileBytes >> 20} MiB`);
        names.push(this.add(file.name, new Uint8Array(await file.arrayBuffer())));
      } catch (problem) {
        element("unread-why").textContent = `${file.name}: ${/** @type {Error} */ (problem).message}`;
        showCard("unread");
      }
    }
    for (const name of names) this.#call("on_file", name);
  }

  /** @param {string} path */
  #download(path) {
    const href = URL.createObjectURL(new Blob([this.#fs.readFile(path)], { type: "application/octet-stream" }));
    const name = path.startsWith("/") ? path.replace(/.*\//, "") : path.replaceAll("/", "-");
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    // Another document may name a JSON file, and an experiment's folder can be added to.
    if (!path.endsWith(".json") && !path.includes("/")) this.#fs.unlink(path);
  }
}
