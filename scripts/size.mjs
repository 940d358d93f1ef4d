import { bundled, IMPORTS } from "./bundleSize.mjs";

for (const [names, entry, ceiling] of IMPORTS) {
    console.log(`${names}, from ${entry}: ${bundled(names, entry).kilobytes.toFixed(1)} kB, of at most ${ceiling}`);
}
