/** What the second driver does to a texture, shown with Babylon's own blocks alone. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { CREATE_ENGINE, newScene } from "./harness/backends.js";
import { attribute, block, byteTexture, floatTexture, screenClip, screenQuad, showing } from "./harness/graphs.js";
import { worst } from "./harness/numbers.js";
import { render } from "./harness/render.js";
import { DRIVER } from "./harness/run.js";

/** How far a magnified ramp of two texels, from 0 to `top`, lies from the straight line between them. */
async function errorOfRamp(textureIn, top, maxAnisotropy) {
    const engine = await CREATE_ENGINE.WebGL2();
    engine.getCaps().maxAnisotropy = maxAnisotropy;
    const scene = newScene(engine);
    screenQuad(scene).material = showing(
        scene,
        block("Texture", [attribute("uv")], { texture: textureIn(scene) }).r,
        screenClip(),
    );
    const reds = (await render(scene, 64, 1)).pixels.map(([red]) => red);
    engine.dispose();
    return worst(reds.slice(16, 48).map((red, i) => Math.abs(red / top - (i + 0.5) / 32)));
}

if (DRIVER === "mesa") {
    describe("Mesa's llvmpipe", () => {
        it("is the driver", async () => {
            const engine = await CREATE_ENGINE.WebGL2();
            expect(engine.getGlInfo().renderer).to.include("llvmpipe");
            engine.dispose();
        });

        it("does not interpolate linearly once anisotropic filtering is on", async () => {
            const ramp = (scene) => floatTexture(scene, 2, 2, (x) => [x, 0, 0, 1], B.Texture.BILINEAR_SAMPLINGMODE);
            expect(await errorOfRamp(ramp, 1, 1)).to.be.below(0.005);
            expect(await errorOfRamp(ramp, 1, 4)).to.be.above(0.02);
        });

        it("rounds what it filters from a texture of bytes to whole bytes", async () => {
            const step = (scene) => byteTexture(scene, 2, (u) => [u > 0.5 ? 1 / 255 : 0], { mipmaps: false });
            expect(await errorOfRamp(step, 1 / 255, 1)).to.be.above(0.4);
        });
    });
}
