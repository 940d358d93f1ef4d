/** Puts a run's figures into docs/performance.md, between its markers, and draws its chart. */
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { format, resolveConfig } from "prettier";
import { chartOf } from "./chart.mjs";
import { markdownOf } from "./tables.mjs";

const PAGE = new URL("../docs/performance.md", import.meta.url);
const CHART = new URL("../docs/images/performance.svg", import.meta.url);
const MARKED = /(<!-- figures -->\n)[^]*(<!-- end of figures -->)/;

export async function writeDocs({ figures, renderers }, browserVersion, runs) {
    const machine = [
        `${runs > 1 ? `The median of ${runs} runs` : "One run"}, in Chromium ${browserVersion} on ${availableParallelism()} cores of ${cpus()[0].model.trim()}`,
        ...renderers,
    ];
    const written = `\n${machine.map((line) => `- ${line}`).join("\n")}\n\n${markdownOf(figures)}\n\n`;
    const page = await readFile(PAGE, "utf8");
    if (!MARKED.test(page)) throw new Error("docs/performance.md has lost the markers around its figures.");
    const text = page.replace(MARKED, (_, start, end) => start + written + end);
    await writeFile(PAGE, await format(text, { ...(await resolveConfig(PAGE)), parser: "markdown" }));
    await mkdir(new URL(".", CHART), { recursive: true });
    await writeFile(CHART, chartOf(figures));
}
