import { test } from "node:test";
import { Host, Visitor } from "./site.js";

/** A test with a host and a browser of its own. With `chromiumOnly`, it needs what Firefox's driver lacks. */
export function visit(name, body, { chromiumOnly = false, flags = [] } = {}) {
  test(name, { skip: chromiumOnly && Visitor.isFirefox, timeout: 300_000 }, async (context) => {
    const host = await Host.start();
    context.after(() => host.stop());
    const visitor = await Visitor.start(flags);
    context.after(() => visitor.stop());
    await body(visitor, host);
  });
}
