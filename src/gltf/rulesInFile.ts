/** Finds the rules that a glTF carries in custom properties. */
import { describeValue, isOptionsObject } from "../options/checkOptions.js";
import { editDistance, plainSpelling } from "../options/nearestName.js";
import { type GltfItem, type GltfJson, materialName } from "./json.js";
import type { HeightBlendRule } from "./rules.js";

const PROPERTY = "heightBlend";

/** Something that can carry a rule, and the materials that such a rule could be for. */
interface Carrier {
    readonly label: string;
    readonly item: GltfItem;
    readonly materials: readonly string[];
    readonly isMaterial?: boolean;
}

function carriersIn(json: GltfJson): Carrier[] {
    const { materials = [], nodes = [], meshes = [], scenes = [] } = json;
    const label = (kind: string, { name }: GltfItem, index: number): string =>
        `${kind} ${name ? JSON.stringify(name) : index}`;
    const ofMesh = (index?: number): string[] =>
        (meshes[index ?? -1]?.primitives ?? []).flatMap(({ material }) =>
            material === undefined ? [] : materialName(json, material),
        );
    // gltfpack moves an object's mesh to a child.
    const ofNode = ({ mesh, children = [] }: (typeof nodes)[number]): string[] =>
        mesh === undefined ? children.flatMap((child) => ofMesh(nodes[child]?.mesh)) : ofMesh(mesh);
    return [
        ...materials.map((item, i) => ({
            label: `Material ${JSON.stringify(materialName(json, i))}`,
            item,
            materials: [materialName(json, i)],
            isMaterial: true,
        })),
        ...nodes.map((item, i) => ({ label: label("Object", item, i), item, materials: ofNode(item) })),
        ...meshes.map((item, i) => ({ label: label("Mesh", item, i), item, materials: ofMesh(i) })),
        ...scenes.map((item, i) => ({ label: label("Scene", item, i), item, materials: [] })),
    ];
}

function ruleFrom(key: string, written: unknown, { materials, isMaterial }: Carrier): HeightBlendRule {
    let rule = written;
    try {
        if (typeof written === "string") rule = JSON.parse(written);
    } catch (cause) {
        throw new Error(`its ${key} property is not JSON: ${(cause as Error).message}`, { cause });
    }
    if (!isOptionsObject(rule))
        throw new Error(`its ${key} property must be a rule in { }, not ${describeValue(rule)}.`);
    const material = isMaterial
        ? materials[0]
        : (rule.material ?? (new Set(materials).size === 1 ? materials[0] : undefined));
    if (material === undefined)
        throw new Error(
            `its ${key} property does not say which material it is for. Move it to the material, or add "material" to it.`,
        );
    return { ...rule, material } as HeightBlendRule;
}

/**
 * The property may be spelt in any letter case, and may lie on a material, or on an object or mesh that has only one.
 */
export function rulesInFile(json: GltfJson, report: (problem: string) => void): HeightBlendRule[] {
    const found = new Map<unknown, { rule: HeightBlendRule; label: string }>();
    for (const carrier of carriersIn(json)) {
        const { label, item } = carrier;
        for (const [key, written] of Object.entries(isOptionsObject(item.extras) ? item.extras : {})) {
            const slips = editDistance(plainSpelling(key), plainSpelling(PROPERTY));
            if (slips > 2) continue;
            try {
                if (slips) throw new Error(`it has a property ${JSON.stringify(key)}. Did you mean "${PROPERTY}"?`);
                const rule = ruleFrom(key, written, carrier);
                const earlier = found.get(rule.material);
                if (!earlier) found.set(rule.material, { rule, label });
                else if (JSON.stringify(earlier.rule) !== JSON.stringify(rule))
                    throw new Error(`its rule is for the same material as that of ${earlier.label}.`);
            } catch (cause) {
                report(`${label}: ${(cause as Error).message}`);
            }
        }
    }
    return [...found.values()].map(({ rule }) => rule);
}
