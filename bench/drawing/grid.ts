import { VertexData } from "@babylonjs/core";

/** A level square from -1 to 1, which fills the view. `extras` gives or replaces attributes, from u and v. */
export function grid(cells: number, extras: Record<string, (u: number, v: number) => number[]> = {}): VertexData {
    const side = cells + 1;
    const attributes = {
        positions: (u, v) => [2 * u - 1, 0, 2 * v - 1],
        normals: () => [0, 1, 0],
        tangents: () => [1, 0, 0, -1],
        uvs: (u, v) => [u, v],
        ...extras,
    };
    const data = new VertexData();
    for (const [name, at] of Object.entries(attributes)) {
        const width = at(0, 0).length;
        data[name] = new Float32Array(side * side * width);
        for (let i = 0; i < side * side; i++)
            data[name].set(at((i % side) / cells, Math.floor(i / side) / cells), i * width);
    }
    const corners = [0, 1, side, 1, side + 1, side];
    data.indices = new Uint32Array(6 * cells * cells).map((_, i) => {
        const cell = Math.floor(i / 6);
        return cell + Math.floor(cell / cells) + corners[i % 6];
    });
    return data;
}
