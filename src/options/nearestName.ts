/** What other materials and engines call a thing, by what it is called here. */
const OTHER_NAMES: Record<string, RegExp> = {
    albedo: /^(base|diffuse)?colou?r|^diffuse|^map$/,
    normal: /^bump/,
    ambientOcclusion: /^(ao|occlusion|ambient)(map|texture)?$/,
    alpha: /^opacity/,
    emissive: /^emission/,
    twoSided: /^doublesided/,
};

/** Without letter case, spaces or underscores. */
export const plainSpelling = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** How many letters must be added, removed or changed to turn one word into the other. */
export function editDistance(from: string, to: string): number {
    let row = Array.from({ length: to.length + 1 }, (_, j) => j);
    for (let i = 0; i < from.length; i++) {
        const next = [i + 1];
        for (let j = 0; j < to.length; j++)
            next.push(Math.min(row[j + 1] + 1, next[j] + 1, row[j] + Number(from[i] !== to[j])));
        row = next;
    }
    return row[to.length];
}

/**
 * The name that was most likely meant: a slip of spelling, then another engine's word, then one that is part of the
 * other.
 */
export function nearestName(given: string, names: readonly string[]): string | undefined {
    const word = plainSpelling(given);
    const distanceTo = (name: string): number => editDistance(word, plainSpelling(name));
    const nearestFirst = [...names].sort((a, b) => distanceTo(a) - distanceTo(b));
    return (
        nearestFirst.find((name) => distanceTo(name) <= Math.min(2, word.length / 2 - 0.5)) ??
        nearestFirst.find((name) => OTHER_NAMES[name]?.test(word)) ??
        nearestFirst.find((name) => name.length > 1 && word.includes(plainSpelling(name))) ??
        nearestFirst.find((name) => word.length > 2 && plainSpelling(name).includes(word))
    );
}
