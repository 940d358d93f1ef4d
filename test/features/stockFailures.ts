/** Pairs that PBRMaterial itself does not draw, or that cannot be set up together. Each is [one, other, why]; a pattern matches a row, a group, a kind or a back end. */
// prettier-ignore
export const CONFLICTS = [
    [/^multiview/, /^(post|layer|order-independent)/, "Babylon has no multiview form of these passes"],
];
