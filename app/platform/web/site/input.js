// Passes the pointer, fingers, keys and typed text to the functions of ../input.cpp.
import { element } from "./page.js";

/** SDL's names, where they are not the browser's `code` less its "Key", "Digit" or "Arrow". @type {Record<string, string>} */
const keyNames = {
  Enter: "Return",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl",
  MetaLeft: "Left Ctrl",
  MetaRight: "Right Ctrl",
  NumpadAdd: "Keypad +",
  NumpadSubtract: "Keypad -",
  NumpadDecimal: "Keypad .",
};

// The program's shortcuts. The browser keeps the rest, such as Ctrl+R, Ctrl+L and its zoom.
const withCtrl = /^[acdefghkosxyz]$/;
const withAlt = /^Key[MN]$/;
const browsersOwn = /^F1[12]$/;

/** In the hidden field, so that an on-screen keyboard has something for its Backspace to delete. */
const filler = " ";

/** @param {Call} call @param {() => void} onPress */
function connectPointer(call, onPress) {
  const canvas = element("canvas");
  let held = 0;
  /** @param {PointerEvent} event */
  function onPointer(event) {
    if (event.type === "pointerdown") {
      onPress();
      canvas.setPointerCapture(event.pointerId);
    }
    if (event.pointerType === "touch") {
      const change = event.type === "pointerdown" ? 0 : event.type === "pointermove" ? 2 : 1;
      const { width, height } = canvas.getBoundingClientRect();
      return call("on_finger", change, event.pointerId, event.clientX / width, event.clientY / height);
    }
    const [x, y] = [event.clientX, event.clientY].map((place) => Math.floor(place * devicePixelRatio));
    call("on_move", x, y);
    // A second button comes as a move. SDL's order is left, middle, right.
    const buttons = event.type === "pointercancel" ? 0 : event.buttons;
    for (const [index, bit] of [1, 4, 2].entries()) {
      if ((buttons ^ held) & bit) call("on_button", (buttons & bit) !== 0, index + 1, x, y);
    }
    held = buttons;
  }
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = onPointer;
  canvas.onpointerleave = (event) => event.pointerType !== "touch" && call("on_leave");
  // The first would take the focus from a field, and the second open the browser's menu.
  for (const type of ["mousedown", "contextmenu"])
    canvas.addEventListener(type, (event) => event.preventDefault());

  // A trackpad sends many small turns, and a pinch as still smaller ones with Ctrl.
  const notchPixels = 50;
  let turned = 0;
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      turned +=
        event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? (event.ctrlKey ? 5 : 1) : notchPixels);
      if (Math.abs(turned) < notchPixels) return;
      call("on_wheel", -Math.sign(turned));
      turned = 0;
    },
    { passive: false },
  );
}

/** @param {Call} call */
export function connectInput(call) {
  const canvas = element("canvas");
  // It has the focus while one of the program's fields does, which brings the browser's input
  // methods, on-screen keyboard and pasting.
  const field = /** @type {HTMLInputElement} */ (element("typing"));
  let typing = false;
  let composing = false;
  let clickedAt = -Infinity;
  /** What the user last pasted outside a field. */
  let pasted = "";
  let pastedAt = -Infinity;
  /** The character of each key that is down, by its name. @type {Map<string, number>} */
  const down = new Map();

  const focus = () => (typing ? field : canvas).focus({ preventScroll: true });

  /** @param {string} name */
  function tap(name) {
    for (const isDown of [true, false]) call("on_key", isDown, name, 0, false, false, false);
  }

  /** @param {string} text */
  function type(text) {
    call("on_key", false, "Left Ctrl", 0, false, false, false); // or what is pasted would be taken for a shortcut
    for (const piece of text.match(/.{1,7}/gu) ?? []) call("on_text", piece);
  }

  function takeTyped() {
    if (field.value === "") tap("Backspace");
    else type(field.value.replace(filler, ""));
    field.value = filler;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.isComposing || event.keyCode === 229 || browsersOwn.test(event.code)) return;
    const isDown = event.type === "keydown";
    // An on-screen keyboard gives no code.
    const code = event.code || event.key;
    const name = keyNames[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "Keypad ");
    // A letter follows the layout, if that is Latin, and so does a sign that needs no Shift.
    const followsLayout = /^[a-z+]$/i.test(event.key) || (/^[!-~]$/.test(event.key) && !event.shiftKey);
    const character =
      down.get(name) ??
      (followsLayout && !event.altKey && !code.startsWith("Numpad")
        ? event.key.toLowerCase().charCodeAt(0)
        : 0);

    const altGr = event.getModifierState("AltGraph");
    const forCtrl = event.altKey && !altGr && !typing && withAlt.test(code);
    const ctrl = ((event.ctrlKey || event.metaKey) && !altGr) || forCtrl;
    if (isDown) {
      const letter = character ? String.fromCharCode(character) : name.toLowerCase();
      const isOurs =
        forCtrl ||
        (ctrl
          ? withCtrl.test(letter) || name.endsWith("Ctrl") || (typing && name.length > 1)
          : !event.altKey);
      if (!isOurs || (name === "Tab" && !typing)) return;
      down.set(name, character);
      const makesText = !ctrl && [...event.key].length === 1;
      if (!makesText || !typing) event.preventDefault();
      call("on_key", true, name, character, event.repeat, ctrl, event.shiftKey);
      // In a slow frame, typing can begin before the program has seen the click on its field.
      if (makesText && !typing && event.timeStamp - clickedAt < 1000) type(event.key);
    }
    // A Mac sends no release for a key that is pressed with Command.
    if ((!isDown || (event.metaKey && !name.endsWith("Ctrl"))) && down.delete(name))
      call("on_key", false, name, character, false, ctrl && !forCtrl, event.shiftKey);
  }

  for (const target of [canvas, field]) target.onkeydown = target.onkeyup = onKey;
  // The browser's own paste needs no permission, so Ctrl+V reaches the program by way of it.
  document.addEventListener("paste", (event) => {
    if (typing) return;
    event.preventDefault();
    pasted = event.clipboardData?.getData("text/plain") ?? "";
    pastedAt = performance.now();
    for (const isDown of [true, false]) call("on_key", isDown, "V", 0, false, isDown, false);
  });
  field.oninput = () => composing || takeTyped();
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionupdate", (event) => call("on_composition", event.data));
  field.addEventListener("compositionend", () => {
    composing = false;
    call("on_composition", "");
    takeTyped();
  });
  addEventListener("focus", () => call("on_focus", true));
  addEventListener("blur", () => {
    for (const [name, character] of down) call("on_key", false, name, character, false, false, false);
    down.clear();
    call("on_focus", false);
  });
  connectPointer(call, () => {
    clickedAt = performance.now();
    if (composing) field.blur(); // which commits the text before the click moves on
    focus();
  });

  return {
    focus,
    clearLoad: () => tap("0"),
    /** @type {Services} */
    services: {
      // After a click, it is the menu's Paste that asks.
      clipboardText: () => (pastedAt > clickedAt ? pasted : navigator.clipboard.readText()),
      type: ({ text, first, second }) => {
        typing = text === "on";
        if (!composing) field.value = filler;
        field.style.left = `${first / devicePixelRatio}px`;
        field.style.top = `${Math.min(second / devicePixelRatio, innerHeight) - field.offsetHeight}px`;
        focus();
      },
    },
  };
}
