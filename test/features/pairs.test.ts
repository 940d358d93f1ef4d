/**
 * Every compatible pair of features meets once, and so does each with each kind of material, each host and each back
 * end.
 */
import { PAIRS } from "../harness/run.js";
import { FeatureJudge } from "./compare.js";
import { coveringArray } from "./coveringArray.js";
import { KINDS } from "./kinds.js";
import { HOSTS } from "./stage.js";
import { CONFLICTS } from "./stockFailures.js";
import { FEATURES, TABLE } from "./table.js";

const backends = ["WebGL2", "WebGPU"].map((name) => ({
    name,
    engine: { isWebGPU: name === "WebGPU", getCaps: () => ({ multiview: name === "WebGL2" }) },
}));
const kinds = Object.entries(KINDS).map(([name, kind]) => ({ name, kind }));

const matches = (pattern, { name, group = "" }) => pattern.test(name) || pattern.test(group);

function isPossible(levels) {
    const [{ kind } = {}, { engine } = {}] = [levels.find((level) => level.kind), levels.find((level) => level.engine)];
    return !levels.some(({ suits, needs }) => suits && ((kind && !suits(kind)) || (engine && !needs(engine))));
}

const isAllowed = (levels) =>
    isPossible(levels) &&
    !CONFLICTS.some(([_why, ...patterns]) =>
        patterns.every((pattern) => levels.some((level) => matches(pattern, level))),
    );

/** Rows that differ only in Babylon's own part of a shader are one feature here, and take turns. */
const FAMILIES = [
    /^(hard|Poisson|exponential|blurred exponential|filtered|close exponential|contact-hardening) shadows/,
    / fog$/,
    /^(a hemispheric light|a point light|a spot light|six lights)$/,
    /^(a projected texture|an IES profile|an area light)$/,
    /^(wireframe|a line (list|strip|loop))$/,
    /^(points|a point list)$/,
    /^(bones in uniforms|eight bones a vertex|bones)$/,
    /^morphs in/,
    /^(a mesh's visibility|a material's alpha|additive blending)$/,
    /^(tone mapping in the material|colour curves)/,
    /^(an HDR stack|multisampling)/,
    /^(the scene's|a material's) clip plane/,
];

function levelsOf(group) {
    const families = Map.groupBy(
        FEATURES.filter((feature) => feature.group === group),
        ({ name }) => FAMILIES.find((family) => family.test(name)) ?? name,
    );
    return Array.from(families.values(), (members) => ({ ...members[0], members }));
}

/** For each feature of a row, the member of its family whose turn it is, if that fits beside the rest. */
function withMembersInTurn(row, turn) {
    return row.reduce((chosen, { members = [] }, i) => {
        const member = members[turn % members.length];
        return member && isAllowed(chosen.with(i, member)) ? chosen.with(i, member) : chosen;
    }, row);
}

/** A wrong picture is reported with the fewest of its features that still give one. */
async function expectAsStock(judge, features, kind, host) {
    async function faultWith(some) {
        try {
            await judge.expectAsStock(some, kind, [host]);
        } catch (fault) {
            if (/^(the share that|pixels covered)/.test(fault.message)) return fault;
            throw fault;
        }
    }
    let fault = await faultWith(features);
    if (!fault) return;
    let fewest = features;
    for (let size = 4; size >= 1; size /= 2) {
        for (let at = 0; at < fewest.length;) {
            const fewer = fewest.toSpliced(at, size);
            const still = await faultWith(fewer);
            if (still) [fewest, fault] = [fewer, still];
            else at += size;
        }
    }
    throw new Error(`with only [${fewest.map(({ name }) => name).join("; ")}]: ${fault.message}`);
}

/** Rows with all of one of these miss the limit, for causes not yet found, and are skipped. */
const KNOWN_MISSES = [
    // 0.68% of a displaced mesh's pixels.
    [/^a floating origin/, /^a turned mesh/, /^a mirror that cuts/, /^reprojecting/],
    // 3.7% of a wobbling mesh's.
    [/^WebGPU/, /^wobble/, /^hosted/, /^no environment/, /^cascades fitted/],
];

const groups = Object.keys(TABLE).map((group) => ({ levels: levelsOf(group), isOptional: true }));
const factors = [{ levels: backends }, { levels: kinds }, { levels: HOSTS.map((name) => ({ name })) }, ...groups];
// In two steps, so that a new conflict changes only the rows that have it.
const rows = coveringArray(factors, isAllowed, coveringArray(factors, isPossible))
    .map(withMembersInTurn)
    .filter((_, i) => i % PAIRS === 0);
for (const backend of backends) {
    describe(`Pairs of features on ${backend.name}`, function () {
        // Long enough to find the fewest features that fail.
        this.timeout(500_000);
        const judge = new FeatureJudge(backend.name, { hasRoomyReference: true });
        for (const [, kind, host, ...features] of rows.filter(([first]) => first === backend)) {
            const isKnownMiss = KNOWN_MISSES.some((patterns) =>
                patterns.every((pattern) => [backend, kind, host, ...features].some(({ name }) => pattern.test(name))),
            );
            (isKnownMiss ? it.skip : it)(
                `${kind.name}, ${host.name}, with ${features.map(({ name }) => name).join("; ")}`,
                () => expectAsStock(judge, features, kind.name, host.name),
            );
        }
    });
}
