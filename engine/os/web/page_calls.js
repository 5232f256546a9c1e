// The page's end of page.hpp, as a library for Emscripten's linker. It passes each request to a
// function of Module.services, and that function's result back.
addToLibrary({
  page_serve__proxy: "async",
  page_serve__sig: "vppppddpp",
  page_serve__deps: ["$UTF8ToString"],
  /** @type {(...pointersAndNumbers: number[]) => Promise<void>} */
  page_serve: async (call, what, text, textSize, first, second, bytes, size) => {
    let error = 0;
    let result;
    try {
      result = await Module["services"][UTF8ToString(what)]({
        text: new TextDecoder().decode(HEAPU8.slice(text, text + textSize)),
        first,
        second,
        bytes: HEAPU8.slice(bytes, bytes + size),
      });
    } catch (thrown) {
      const problem = /** @type {Error & {errno?: number}} */ (thrown);
      const inputOutputError = 29;
      error = problem.errno ?? inputOutputError;
      result = String(problem.message);
    }
    if (typeof result === "string") result = new TextEncoder().encode(result);
    if (result instanceof Uint8Array) {
      const room = _page_make_room(call, result.length); // first, as it may move the heap
      HEAPU8.set(result, room);
    }
    _page_answer(call, error, typeof result === "object" ? 0 : Number(result ?? 0));
  },
});
