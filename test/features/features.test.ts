import { BACKENDS } from "../harness/backends.js";
import { IS_FULL_RUN, IS_MAIN_RUN } from "../harness/run.js";
import { FeatureJudge } from "./compare.js";
import { KINDS } from "./kinds.js";
import { HOSTS } from "./stage.js";
import { FEATURES } from "./table.js";

/**
 * The hosts on which a kind of material is drawn in a row. The whole table takes twenty minutes, so other runs draw a
 * part of it. In the main run a row's kinds go in turn to each back end and each host. On the second driver and the
 * newest Babylon a row has one kind on each back end.
 */
function hostsFor(row, kind, kindCount, backend) {
    if (IS_FULL_RUN) return HOSTS;
    if (!IS_MAIN_RUN) return kind === (row + backend) % kindCount ? [HOSTS[(row + backend) % 2]] : [];
    if (kindCount < 4) return (kind + backend) % 2 && kindCount > 1 ? [] : HOSTS;
    const turn = (row + kind) % 4;
    return turn % 2 === backend ? [HOSTS[turn >> 1]] : [];
}

BACKENDS.forEach((backend, backendIndex) => {
    describe(`Engine features on ${backend}`, () => {
        const judge = new FeatureJudge(backend);
        FEATURES.forEach((feature, row) => {
            const kinds = Object.keys(KINDS).filter((name) => feature.suits(KINDS[name]));
            kinds.forEach((name, i) => {
                const hosts = hostsFor(row, i, kinds.length, backendIndex);
                if (hosts.length) judge.test(feature, name, hosts);
            });
        });
    });
});
