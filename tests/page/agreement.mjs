// Usage: agreement.mjs BROWSER (SUITE SUBMISSION...)...
// A case whose name starts with "fails-" must fail, and in a suite that has such cases, no other.
import assert from "node:assert/strict";

import {agree, openBoth} from "./agreeing.mjs";
import {visit} from "./visitor.mjs";

await visit(async visitor => {
    for (const path of process.argv.slice(3)) {
        if (path.endsWith(".yaml")) {
            await openBoth(visitor, path);
            continue;
        }
        const {cases} = await agree(visitor, path);
        const names = test => cases.filter(test).map(({name}) => name);
        const doomed = names(({name}) => name.startsWith("fails-"));
        if (doomed.length) assert.deepEqual(names(({verdict}) => verdict !== "pass"), doomed);
    }
});
