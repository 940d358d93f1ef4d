/** npm run bench -- [filter] [--runs count] [--write] [--gpu] [--mesa] [--record file]. See docs/performance.md. */
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { FLAGS, LOCAL_FLAGS, useMesa } from "../scripts/browser.cjs";
import { launchBrowser } from "../scripts/launch.mjs";
import { serveFolder } from "../scripts/staticServer.mjs";
import { buildBench } from "./build.mjs";
import { groupBy, markdownOf } from "./tables.mjs";
import { writeDocs } from "./writeDocs.mjs";

const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
        write: { type: "boolean" },
        gpu: { type: "boolean" },
        mesa: { type: "boolean" },
        record: { type: "string" },
        runs: { type: "string" },
    },
});
const filter = positionals.join(" ");
if (values.write && filter) throw new Error("--write replaces every table, so it takes no filter.");

const runs = Number(values.runs ?? (values.write ? 5 : 1));
if (!Number.isInteger(runs) || runs < 1) throw new Error(`--runs takes a count, not ${values.runs}.`);

const FOR_GARBAGE = ["--enable-precise-memory-info", "--js-flags=--expose-gc --min-semi-space-size=64"];

/** Calls one of the page's functions in a browser of its own. */
async function inNewBrowser(name) {
    const browser = await launchBrowser([
        ...(values.gpu ? [...LOCAL_FLAGS, "--enable-gpu"] : values.mesa ? useMesa() : FLAGS),
        ...FOR_GARBAGE,
    ]);
    try {
        const page = await browser.newPage();
        page.on(
            "console",
            (message) =>
                /GPU stall/.test(message.text()) ||
                console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${message.text()}`),
        );
        page.on("pageerror", (error) => console.error(error));
        await page.goto(server.url, { timeout: 0 });
        return {
            result: await page.evaluate(([called, wanted]) => window[called](wanted), [name, filter]),
            version: browser.version(),
        };
    } finally {
        await browser.close();
    }
}

/**
 * The software renderer now and then compiles a shader to a slower form, which lasts as long as the browser. So each
 * figure is its median run's.
 */
function medianOf(results) {
    const alike = groupBy(
        results.flatMap(({ figures }) => figures),
        ({ backend, name, title, size }) => [backend, name, title, size].join(),
    );
    const figures = alike.map(([, all]) => all.toSorted((a, b) => a.value - b.value)[all.length >> 1]);
    return { figures, renderers: results[0].renderers, failures: results.flatMap(({ failures }) => failures) };
}

async function timeAndReport() {
    const done = [];
    while (done.length < runs) done.push(await inNewBrowser("runBench"));
    const run = medianOf(done.map(({ result }) => result));
    console.log([markdownOf(run.figures), "", ...run.renderers, ...run.failures].join("\n"));
    if (run.failures.length) process.exitCode = 1;
    else if (values.write) await writeDocs(run, done[0].version, runs);
}

const folder = fileURLToPath(new URL("../.cache/bench", import.meta.url));
await buildBench(folder);
const server = await serveFolder(folder);
try {
    if (values.record) await writeFile(values.record, (await inNewBrowser("recordDraws")).result);
    else await timeAndReport();
} finally {
    server.close();
}
