import { BACKENDS } from "../harness/backends.js";
import { IS_FULL_RUN, IS_MAIN_RUN } from "../harness/run.js";
import { FeatureJudge } from "./compare.js";
import { KINDS } from "./kinds.js";
import { FEATURES } from "./table.js";

/**
 * The whole table takes a quarter of an hour, so other runs draw a part of it. Each still draws every row on each back end.
 * In the main run the kinds of material go to the back ends in turn. On the second driver and the newest Babylon a row has one kind.
 */
function isDrawn(row, kind, kindCount, backend) {
    if (IS_FULL_RUN || kindCount === 1) return true;
    return IS_MAIN_RUN ? (row + kind + backend) % 2 === 0 : kind === (row + backend) % kindCount;
}

BACKENDS.forEach((backend, backendIndex) => {
    describe(`Engine features on ${backend}`, () => {
        const judge = new FeatureJudge(backend);
        FEATURES.forEach((feature, row) => {
            const kinds = Object.keys(KINDS).filter((name) => feature.suits(KINDS[name]));
            for (const name of kinds.filter((_, i) => isDrawn(row, i, kinds.length, backendIndex)))
                judge.test(feature, name);
        });
    });
});
