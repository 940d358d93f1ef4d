import { linear } from "../shared/colors.js";
import { namesOf, offer, setBlock } from "../shared/controls.js";
import { lathe } from "../shared/meshes.js";
import { animate, createStudio, label } from "../shared/stage.js";

const { createBrushedMetalMaterial, createDeferredLightingMaterial, createForwardLightingMaterial } =
    SurfaceBlocks;
const { createTangentFrameMaterial, createTangentFrameTarget, TangentFrameEncoding, uniform } = SurfaceBlocks;
const { abs, color3, defineBlock, float, mix, mul, saturate, step, sub, vec2 } = SurfaceBlocks.shader;
const { Color3, Vector3 } = BABYLON;

// prettier-ignore
const LID = [[1, -0.1], [1.02, 0], [0.97, 0.07], [0.88, 0.08], [0.82, 0.05], [0.74, 0.08], [0.45, 0.14], [0.2, 0.165], [0, 0.17]];

const whenBuilt = (material) =>
    material.buildIsInProgress && new Promise((built) => material.onBuildObservable.addOnce(built));

const DifferenceBlock = defineBlock({
    name: "DifferenceBlock",
    summary: "Right of a line on the screen, shows how far a colour is from another.",
    inputs: {
        color: color3("Shown as it is on the left."),
        other: color3("What it should be."),
        place: vec2("Where on the screen this is."),
        divide: float("Where the line is.", 0),
        gain: float("Magnifies the difference.", 1),
    },
    outputs: { output: color3("The colour, or the difference.") },
    maths: ({ color, other, place, divide, gain }) => ({
        output: mix(color, mul(abs(sub(saturate(color), other)), gain), step(divide, place[0])),
    }),
});
SurfaceBlocks.registerBlocks([DifferenceBlock]);

/** Has the deferred pass show how far it is from what was drawn forward. */
async function showDifference(material) {
    await whenBuilt(material);
    const over = material.getBlockByName("Over the screen");
    const [forward, deferred] = [over.left.connectedPoint, over.right.connectedPoint];
    deferred.disconnectFrom(over.right);
    SurfaceBlocks.wire(new DifferenceBlock("Difference"), {
        color: deferred,
        other: forward,
        place: material.getBlockByName("position2d").output,
        divide: uniform("divide", 0),
        gain: uniform("gain", 1),
    }).output.connectTo(over.right);
    material.build();
    await whenBuilt(material);
}

export const createScene = async function () {
    const { scene, camera } = await createStudio({
        radius: 17,
        fov: 0.3,
        floor: false,
        sun: [-0.35, 0.45, -1],
    });
    camera.detachControl();
    scene.lights[0].intensity = 0.3;
    scene.environmentIntensity = 1.1;
    const spun = { axis: Vector3.Up() };
    const lightDirection = scene.lights[0].direction.negate();
    const light = {
        lightDirection,
        lightColor: new Color3(0.62, 0.6, 0.58),
        f0: new Color3(0.8, 0.84, 0.9),
        ambient: new Color3(0.035, 0.04, 0.05),
    };

    const names = [
        "Spun, under the environment",
        "Forward",
        "Deferred, from 32 bits",
        "Difference, magnified",
    ];
    const [copper, forward, deferred, difference] = names.map((name, i) => {
        const lid = lathe(name, scene, LID);
        const [x, y, size] = [[-2.4, 0.15, 1.65], [0.6, 1.35, 0.95], [0.6, -1.05, 0.95], [3.05, 0.15, 0.95]][i]; // prettier-ignore
        lid.position.set(x, y, 0);
        lid.scaling.setAll(size);
        label(name, scene, [x, y - size - 0.18, 0], 0.26);
        animate(scene, (seconds) =>
            lid.rotation.set(-1.35 + 0.15 * Math.sin(0.9 * seconds), 0.3 * Math.sin(0.6 * seconds), 0),
        );
        return lid;
    });
    copper.material = createBrushedMetalMaterial("Spun copper", scene, {
        albedo: linear("#f7b48e"),
        roughness: 0.16,
        strength: 0.55,
        spun,
    });
    forward.material = difference.material = createForwardLightingMaterial("Forward", scene, {
        ...light,
        spun,
    });

    // Only the target draws the deferred lid: the camera's layers leave it out.
    deferred.layerMask = 0x10000000;
    const frames = createTangentFrameTarget("Frames", { ratio: 1 }, scene);
    frames.renderList = [deferred, difference];

    const writer = createTangentFrameMaterial("Write frames", scene, { spun });
    frames.setMaterialForRendering(frames.renderList, writer);
    const lighting = createDeferredLightingMaterial("Light frames", scene, frames, light);
    await showDifference(lighting);
    lighting.createPostProcess(camera);
    new BABYLON.FxaaPostProcess("Smooth edges", 1, camera);
    const setDivide = setBlock([lighting], "divide");
    animate(scene, () =>
        setDivide(
            Vector3.TransformCoordinates(
                new Vector3(1.82, 0, 0),
                camera.getViewMatrix().multiply(camera.getProjectionMatrix()),
            ).x,
        ),
    );

    const lit = [forward.material, lighting];
    function encode(name) {
        writer.getBlockByName("Pack").encoding = TangentFrameEncoding[name];
        lighting.getBlockByName("Unpack").encoding = TangentFrameEncoding[name];
    }
    offer(scene, copper.material, {
        encoding: { value: "Quaternion", options: namesOf(TangentFrameEncoding), change: encode },
        across: { value: 0.7, range: [0.1, 1], change: setBlock(lit, "roughnessX") },
        along: { value: 0.3, range: [0.1, 1], change: setBlock(lit, "roughnessY") },
        gain: { value: 50, range: [1, 100], change: setBlock([lighting], "gain") },
    });
    return scene;
};
