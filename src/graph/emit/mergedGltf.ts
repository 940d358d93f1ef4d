import { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { AbstractMesh, Geometry, Mesh } from "../../babylon/types.js";
import { cross, dot, sub } from "../../shader/maths.js";

const MOST_TRIANGLES_ASKED = 256;
const answers = new WeakMap<Geometry, boolean>();

/** Seen from the front, whether most of a geometry's triangles have v running down where u runs to the right. */
function hasVRunningDown(geometry: Geometry, isRightHanded: boolean): boolean {
    const [positions, normals, uvs, indices] = [
        ...["position", "normal", "uv"].map((kind) => geometry.getVerticesData(kind)),
        geometry.getIndices(),
    ];
    if (!positions || !normals || !uvs || !indices) return false;
    const at = (values: ArrayLike<number>, width: number, corner: number): number[] =>
        Array.from({ length: width }, (_, i) => values[width * indices[corner] + i]);
    let votes = 0;
    for (let first = 0; first + 2 < indices.length; first += 3 * Math.ceil(indices.length / 3 / MOST_TRIANGLES_ASKED)) {
        const [[a, b], [[au, av], [bu, bv]]] = [positions, uvs].map((values, i) =>
            [1, 2].map((next) => sub(at(values, 3 - i, first + next), at(values, 3 - i, first))),
        );
        votes += Math.sign((dot(cross(a, b), at(normals, 3, first)) as number) * (dot([au, av], [bv, -bu]) as number));
    }
    return isRightHanded ? votes < 0 : votes > 0;
}

/** Whether a mesh's triangles run the way of a glTF file's, which is not Babylon's own. */
export function hasLoadersWinding(mesh: Mesh): boolean {
    return (
        mesh.sideOrientation ===
        (mesh.getScene().useRightHandedSystem
            ? Material.CounterClockWiseSideOrientation
            : Material.ClockWiseSideOrientation)
    );
}

/** Merging or saving a glTF mesh loses the loader's mark. It keeps the loader's winding and the uvs. */
export function isMergedFromGltf(mesh: AbstractMesh): boolean {
    const { geometry } = mesh;
    const { useRightHandedSystem } = mesh.getScene();
    if (!geometry || !hasLoadersWinding(mesh as Mesh)) return false;
    if (!answers.has(geometry))
        answers.set(
            geometry,
            hasVRunningDown(geometry, useRightHandedSystem !== mesh.getWorldMatrix().determinant() < 0),
        );
    return answers.get(geometry)!;
}
