import { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { Subdivide } from "@babylonjs/core/Meshes/mesh.vertexData.subdivide.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { notePacking } from "../blocks/packing/notePacking.js";
import type { Mesh } from "../babylon/types.js";

/** Babylon's subdivision keeps several arrays of numbers for each corner, and past this it takes gigabytes. */
export const MAX_SUBDIVIDED_TRIANGLES = 2 ** 21;

const DROPPED_KINDS = ["tangents", "colors", "uvs2", "uvs3", "uvs4", "uvs5", "uvs6"] as const;

/**
 * Babylon's subdivision keeps only positions, normals and uvs, so anything else goes through it as positions, three
 * components at a time.
 */
function subdividedValues({ positions, indices }: VertexData, values: ArrayLike<number>, levels: number): Float32Array {
    const width = (3 * values.length) / positions!.length;
    const parts = (width > 3 ? [0, 3] : [0]).map((first) => {
        const part = Array.from(
            positions!,
            (_, i) => values[width * Math.floor(i / 3) + Math.min(first + (i % 3), width - 1)],
        );
        return Subdivide(Object.assign(new VertexData(), { positions: part, indices }), levels, { flatOnly: true })
            .positions!;
    });
    return new Float32Array((parts[0].length / 3) * width).map(
        (_, i) => parts[Math.floor((i % width) / 3)][3 * Math.floor(i / width) + ((i % width) % 3)],
    );
}

/**
 * Splits every triangle in four, as often as it takes to reach about this many, so that a coarse mesh has vertices to
 * displace. The shape stays as it is. Meshes that share the geometry change too.
 */
export function subdivideForDisplacement(mesh: Mesh, triangles: number = 50_000): void {
    const subject = `subdivideForDisplacement(${JSON.stringify(mesh.name)})`;
    const present = (mesh.getTotalIndices() || mesh.getTotalVertices()) / 3;
    const levels = Math.round(Math.log2(triangles / present) / 2);
    if (!present || !(triangles > 0))
        throw new RangeError(`${subject}: it needs a mesh with triangles, and a count above 0.`);
    if (levels < 1) return;
    if (present * 4 ** levels > MAX_SUBDIVIDED_TRIANGLES)
        throw new RangeError(
            `${subject}: ${present * 4 ** levels} triangles is over the limit of ${MAX_SUBDIVIDED_TRIANGLES}.`,
        );
    if (mesh.skeleton || mesh.morphTargetManager || mesh.subMeshes.length > 1) {
        throw new Error(
            `${subject}: Babylon's subdivision would spoil its bones, morph targets or submeshes. Subdivide it in the tool that it came from.`,
        );
    }
    notePacking([mesh]);
    const coarse = VertexData.ExtractFromMesh(mesh);
    const fine = Subdivide(coarse, levels, { flatOnly: true });
    for (const kind of DROPPED_KINDS) if (coarse[kind]) fine[kind] = subdividedValues(coarse, coarse[kind], levels);
    // Averaged normals are short, and would displace by less.
    const normal = new Vector3();
    for (let at = 0; fine.normals && at < fine.normals.length; at += 3)
        normal.fromArray(fine.normals, at).normalize().toArray(fine.normals, at);
    fine.applyToMesh(
        mesh,
        mesh.getVerticesDataKinds().some((kind) => mesh.isVertexBufferUpdatable(kind)),
    );
    mesh.isUnIndexed = false;
}
