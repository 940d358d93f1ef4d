/** Every compatible pair of features meets once, and so does each with each kind of material and each back end. */
import { FeatureJudge } from "./compare.js";
import { coveringArray } from "./coveringArray.js";
import { KINDS } from "./kinds.js";
import { CONFLICTS } from "./stockFailures.js";
import { FEATURES, TABLE } from "./table.js";

const backends = ["WebGL2", "WebGPU"].map((name) => ({ name, engine: { isWebGPU: name === "WebGPU", getCaps: () => ({ multiview: name === "WebGL2" }) } }));
const kinds = Object.entries(KINDS).map(([name, kind]) => ({ name, kind }));

const matches = (pattern, { name, group = "" }) => pattern.test(name) || pattern.test(group);

function areCompatible(a, b) {
    if (b.kind && a.suits && !a.suits(b.kind)) return false;
    if (b.engine && a.needs && !a.needs(b.engine)) return false;
    return !CONFLICTS.some(([one, other]) => matches(one, a) && matches(other, b));
}

if (IS_MAIN_RUN) {
    const groups = Object.keys(TABLE).map((group) => ({ levels: FEATURES.filter((feature) => feature.group === group), isOptional: true }));
    const rows = coveringArray([{ levels: backends }, { levels: kinds }, ...groups], areCompatible);
    for (const backend of backends) {
        describe(`Pairs of features on ${backend.name}`, () => {
            const judge = new FeatureJudge(backend.name);
            for (const [, kind, ...features] of rows.filter(([first]) => first === backend)) {
                it(`${kind.name} with ${features.map(({ name }) => name).join("; ")}`, () => judge.expectAsStock(features, kind.name));
            }
        });
    }
}
