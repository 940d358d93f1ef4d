/** A lit ball, for comparing a graph on a stock material with the same look reached another way. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { byteTexture } from "./graphs.js";
import { percentile, range } from "./numbers.js";
import { environment, sun } from "./pbr.js";
import { render } from "./render.js";

const wave = (turns, at) => 0.5 + 0.5 * Math.sin(2 * Math.PI * turns * at);

export const stripes = (scene, turns = 3) =>
    byteTexture(scene, 32, (u, v) => [0.2 + 0.7 * wave(turns, u), 0.3 + 0.5 * wave(2, v), 0.6, 0.3 + 0.7 * wave(4, u)]);

export const pbrWith = (scene, settings) =>
    Object.assign(
        new B.PBRMaterial("theirs", scene),
        { albedoColor: new B.Color3(0.7, 0.4, 0.2), metallic: 0, roughness: 0.5 },
        settings,
    );

export function litBall(scene, { isPainted = false } = {}) {
    sun(scene);
    environment(scene);
    const ball = B.MeshBuilder.CreateSphere("ball", { diameter: 3.4, segments: 24 }, scene);
    const uvs = ball.getVerticesData("uv");
    const paintOf = (i) => [wave(2, uvs[2 * i]), wave(1, uvs[2 * i + 1]) ** 2, 0.5, 1];
    if (isPainted) ball.setVerticesData("color", range(ball.getTotalVertices()).flatMap(paintOf));
    return ball;
}

/** The ball in a material. */
export function pictureOf(ball, material) {
    ball.material = material;
    return render(ball.getScene(), 64, 64, { clear: [0.1, 0.1, 0.15, 1] });
}

/** In 255ths. A few pixels may differ more: on an outline, or where a derivative jumps. */
export async function expectAlike(actual, expected, most, name) {
    await actual.beside(expected).keep(name);
    expect(percentile(actual.differences(expected), 0.995), name).to.be.at.most(most);
}

export const expectUnlike = (a, b, name = "the change") =>
    expect(percentile(a.differences(b), 0.99), name).to.be.above(4);
