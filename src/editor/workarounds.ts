/** Habits of the editor that do not suit our blocks. */
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { type InputBlock, PortType } from "../babylon/types.js";
import { DeclaredBlock } from "../graph/define/declaredBlock.js";
import { feedsOf, upstream } from "../graph/query/links.js";
import { aroundBuild, aroundNewValue, type Editor, type GraphNode } from "../babylon/editor.js";

const VECTORS: Partial<Record<PortType, { FromArray(numbers: number[]): unknown }>> = {
    [PortType.Vector2]: Vector2,
    [PortType.Vector3]: Vector3,
    [PortType.Vector4]: Vector4,
    [PortType.Color3]: Color3,
    [PortType.Color4]: Color4,
};

/**
 * A wire pulled from an input into the open makes a value of zero. Ours start at the input's default, so the picture
 * holds.
 */
export function startValuesAtDefaults({ state }: Editor): void {
    aroundNewValue(state, (create, root, port, canvas) => {
        const made = create(root, port, canvas);
        const { ownerBlock, name, type } = port.data;
        const numbers =
            ownerBlock instanceof DeclaredBlock &&
            (ownerBlock.declaration.inputs[name].default as number[] | undefined);
        if (numbers && made?.data.data.isInput) {
            const value = VECTORS[type]?.FromArray([0, 1, 2, 3].map((i) => numbers[i] ?? numbers[0])) ?? numbers[0];
            Object.assign(made.data.data as InputBlock, { name, value });
        }
        return made;
    });
}

const [STEP_LEFT, STEP_DOWN] = [300, 140];

/**
 * An input may connect itself in a build, once a setting makes it needed. The editor would draw neither the wire nor
 * what feeds it.
 */
export function showWiresMadeInBuilds({ graph, canvas }: Editor): void {
    const hasUndrawnWire = ({ content: { data }, links }: GraphNode): boolean =>
        data instanceof DeclaredBlock &&
        links.filter(({ nodeB }) => nodeB?.content.data === data).length < feedsOf(data).length;

    aroundBuild(graph, (build) => {
        build();
        for (const reader of canvas.nodes.filter(hasUndrawnWire)) {
            const fresh = upstream(reader.content.data).filter(
                (block) => !canvas.nodes.some(({ content }) => content.data === block),
            );
            fresh.forEach((block, i) =>
                Object.assign(graph.appendBlock(block), {
                    x: reader.x - STEP_LEFT,
                    y: reader.y + reader.height + i * STEP_DOWN,
                }),
            );
            graph.appendBlock(reader.content.data).refresh();
        }
    });
}
