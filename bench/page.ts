/** The page: a button for people, and two functions for run.mjs. */
import { engineOf, takeErrors } from "../test/harness/backends.js";
import { pause } from "../test/harness/render.js";
import { CASES } from "./cases/index.js";
import { rendererOf } from "./frameCase.js";
import { measure } from "./measure.js";
import { recordDraws } from "./replay/record.js";
import { tablesOf } from "./tables.mjs";

const [button, filterBox, status, results] = ["run", "filter", "status", "results"].map((id) =>
    document.getElementById(id),
);

function element(tag: string, ...children: (Node | string)[]) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

function show({ renderers, figures, failures }) {
    const rowOf = (cells: string[], i: number) =>
        element("tr", ...cells.map((cell) => element(i ? "td" : "th", cell.replaceAll("`", ""))));
    results.replaceChildren(
        ...[...renderers, ...failures].map((line) => element("p", line)),
        ...tablesOf(figures).flatMap(({ title, rows }) => [element("h2", title), element("table", ...rows.map(rowOf))]),
    );
}

/** Runs the cases whose "back end: section: name" matches the filter. */
async function runBench(filter: string) {
    const run = { renderers: [], figures: [], failures: [] };
    const wanted = RegExp(filter, "i");
    for (const backend of ["WebGL2", "WebGPU"]) {
        const cases = CASES.filter(({ section, name }) => wanted.test(`${backend}: ${section}: ${name}`));
        const engine =
            cases.length &&
            (await engineOf(backend).catch((error) => void run.failures.push(`${backend} did not start: ${error}`)));
        if (!engine) continue;
        run.renderers.push(`${backend}: ${rendererOf(engine)}`);
        for (const one of cases) {
            console.info((status.textContent = `Timing ${backend}: ${one.name}`));
            await pause();
            takeErrors();
            try {
                run.figures.push(...(await measure(one, engine)).map((figure) => ({ ...figure, backend })));
            } catch (error) {
                run.failures.push(`${backend}: ${one.name} failed: ${error.message}`);
            }
            show(run);
        }
    }
    if (!run.figures.length && !run.failures.length) run.failures.push(`No case matches "${filter}".`);
    show(run);
    return run;
}

button.addEventListener("click", async () => {
    button.toggleAttribute("disabled", true);
    status.textContent = await runBench((filterBox as HTMLInputElement).value).then(() => "Done.", String);
    button.toggleAttribute("disabled", false);
});
Object.assign(window, { runBench, recordDraws });
