import { BACKENDS } from "../harness/backends.js";
import { IS_FULL_RUN, IS_MAIN_RUN } from "../harness/run.js";
import { FeatureJudge } from "./compare.js";
import { KINDS } from "./kinds.js";
import { HOSTS } from "./stage.js";
import { FEATURES } from "./table.js";

/**
 * The hosts on which a kind of material is drawn in a row. The whole table takes twenty minutes, so other runs draw a
 * part of it, with the kinds in turn. The main run draws each row on each back end and each host. The second driver
 * and the newest Babylon draw it once.
 */
function hostsFor(row, kind, kindCount, backend) {
    if (IS_FULL_RUN) return HOSTS;
    const hosts = HOSTS.filter((_, host) => kind === (row + 2 * host + backend) % kindCount);
    if (IS_MAIN_RUN) return hosts;
    return hosts.filter((host) => host === HOSTS[(row >> 1) % 2] && backend === row % BACKENDS.length);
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
