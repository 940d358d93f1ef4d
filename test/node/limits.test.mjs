import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../dist/index.js";

/** Builds a rebuilt normal on a graph, and gives the build's errors and vertex shader. */
async function build(graph) {
    const scene = new B.Scene(new B.NullEngine());
    const material = new B.NodeMaterial("limits", scene);
    const position = graph(S.attribute("position"));
    const clip = S.wire(new B.TransformBlock("clip"), {
        vector: position,
        transform: S.systemValue(B.NodeMaterialSystemValues.WorldViewProjection),
    });
    material.addOutputNode(S.wire(new B.VertexOutputBlock("vertex"), { vector: clip.output }));
    material.addOutputNode(
        S.wire(new B.FragmentOutputBlock("fragment"), {
            rgb: S.wire(new S.RebuildNormalBlock("rebuild"), { position }).normal,
        }),
    );
    const error = await new Promise((resolve) => {
        material.onBuildErrorObservable.add(resolve);
        material.onBuildObservable.add(() => resolve(""));
        material.build();
    });
    return { error, code: error || material.compiledShaders };
}

const sine = (input) =>
    S.wire(Object.assign(new B.TrigonometryBlock("sine"), { operation: B.TrigonometryBlockOperations.Sin }), { input })
        .output;
const sum = (left, right) => S.wire(new B.AddBlock("sum"), { left, right }).output;
const repeated = (count, step) => (start) => Array.from({ length: count }).reduce(step, start);

function tree(leaves, position) {
    return leaves === 1 ? sine(position) : sum(tree(leaves >> 1, position), tree(leaves - (leaves >> 1), position));
}

describe("Large graphs", () => {
    before(() => (B.Logger.LogLevels = B.Logger.NoneLogLevel));

    it("a chain of 600 blocks builds", async () => {
        expect((await build(repeated(600, sine))).error).to.equal("");
    });

    it("diamonds add code in step with their number, not their paths", async () => {
        const lengthOf = async (count) => (await build(repeated(count, (port) => sum(sine(port), port)))).code.length;
        const [few, some, many] = [await lengthOf(4), await lengthOf(8), await lengthOf(12)];
        expect((many - some) / (some - few)).to.be.within(0.8, 1.2);
    });

    it("a graph past the limit is refused with its size", async () => {
        expect((await build((position) => tree(2501, position))).error).to.match(
            /RebuildNormalBlock "rebuild": 5002 blocks feed its position, and the limit is 5000/,
        );
    });
});
