import { BACKENDS } from "../harness/backends.js";
import { FeatureJudge } from "./compare.js";
import { KINDS } from "./kinds.js";
import { FEATURES } from "./table.js";
import { IS_MAIN_RUN } from "../harness/run.js";

for (const backend of BACKENDS) {
    describe(`Engine features on ${backend}`, () => {
        const judge = new FeatureJudge(backend);
        FEATURES.forEach((feature, row) => {
            const kinds = Object.keys(KINDS).filter((name) => feature.suits(KINDS[name]));
            // The second driver and the newest Babylon draw every row, with one kind, in turn.
            for (const name of kinds.filter((_, i) => IS_MAIN_RUN || i === row % kinds.length)) judge.test(feature, name);
        });
    });
}
