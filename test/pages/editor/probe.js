/** Runs in the page: feeds a block values that vary over the plane, and reads one output back. */
/* global draw, newMaterial */
const Type = BABYLON.NodeMaterialBlockConnectionPointTypes;
const WIDTHS = {
    [Type.Float]: 1,
    [Type.Vector2]: 2,
    [Type.Vector3]: 3,
    [Type.Color3]: 3,
    [Type.Vector4]: 4,
    [Type.Color4]: 4,
};

function connect(block, feeds) {
    for (const [name, feed] of Object.entries(feeds)) feed.connectTo(block.getInputByName(name), true);
    return block;
}

const constant = (value) => Object.assign(new BABYLON.InputBlock("value"), { value }).output;
const splitterOf = (feed) =>
    connect(new BABYLON.VectorSplitterBlock("split"), { [["xy ", "xyz ", "xyzw"][WIDTHS[feed.type] - 2]]: feed });

/** A blend of three fixed vectors by the uv, in 0.05 to 0.95, and another for each seed. */
function varying(type, seed, { x: u, y: v }) {
    const numbers = (count, salt) =>
        Array.from({ length: count }, (_, i) => 0.5 + 0.45 * Math.sin(12.9 * seed + 4.7 * i * (salt + 1) + 2.3 * salt));
    if (type === Type.Matrix)
        return constant(BABYLON.Matrix.FromArray(numbers(16, 0).map((value, i) => value + (i % 5 ? 0 : 1))));
    const [a, b, c] = [0, 1, 2].map((salt) => constant(BABYLON.Vector4.FromArray(numbers(4, salt))));
    const lerp = (left, right, gradient) => connect(new BABYLON.LerpBlock("lerp"), { left, right, gradient }).output;
    const mixed = lerp(lerp(a, b, u), c, v);
    const { x, xyOut, xyzOut } = splitterOf(mixed);
    return [x, xyOut, xyzOut, mixed][WIDTHS[type] - 1];
}

/** Each of a block's outputs, as four floats a pixel. */
window.probe = async (block) => {
    const material = newMaterial();
    material.setToDefault();
    const uv = splitterOf(new BABYLON.InputBlock("uv").setAsAttribute("uv").output);
    block.inputs.forEach((input, i) => varying(input.type, i + 1, uv).connectTo(input));
    const [colour] = material._fragmentOutputNodes;
    const results = {};
    for (const output of block.outputs) {
        const merger = connect(new BABYLON.VectorMergerBlock("merge"), {
            [["x", "xy ", "xyz ", "xyzw "][WIDTHS[output.type] - 1]]: output,
        });
        colour.rgba.connectedPoint.disconnectFrom(colour.rgba);
        merger.xyzw.connectTo(colour.rgba);
        material.build();
        results[output.name] = await draw(material, 4);
    }
    material.dispose();
    return results;
};
