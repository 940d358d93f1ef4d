import { buildNow } from "../babylon/nodeMaterial.js";
import type { NodeMaterial } from "../babylon/types.js";
import { insertRebuilder } from "../blocks/vertex/insertRebuilder.js";
import type { RebuildNormalBlock } from "../blocks/vertex/rebuildNormalBlock.js";
import { blocksOf } from "../graph/query/links.js";

/**
 * Mends a material that moves its vertices: all that shades with the mesh's normal or tangent reads the rebuilt one,
 * and what feeds the offset keeps the mesh's own. It builds the material. If it throws, the graph is as it was.
 */
export function rebuildNormals(material: NodeMaterial): RebuildNormalBlock {
    const before = blocksOf(material);
    const rebuilder = insertRebuilder(material, `rebuildNormals(${JSON.stringify(material.name)})`);
    if (!before.includes(rebuilder)) buildNow(material);
    return rebuilder;
}
