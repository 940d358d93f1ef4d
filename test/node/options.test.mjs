import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../dist/index.js";

describe("Options", () => {
    let scene, map;
    before(() => {
        B.Logger.LogLevels = B.Logger.NoneLogLevel;
        scene = new B.Scene(new B.NullEngine());
        map = new B.Texture(null, scene);
    });
    after(() => scene.getEngine().dispose());

    const surface = (sockets) => S.createSurfaceMaterial("test", scene, sockets);
    const up = () => B.Vector3.Up();

    /** Every function that takes options, with the least that it needs and one of its numbers. */
    const TAKERS = {
        surfaceMaps: [(more) => S.surfaceMaps(more), "roughness"],
        wobble: [(more) => S.wobble(more), "amplitude"],
        displacement: [(more) => S.displacement({ height: map, ...more }), "scale"],
        detailNormal: [(more) => S.detailNormal({ detail: map, ...more }), "strength"],
        anisotropy: [(more) => S.anisotropy(more), "angle"],
        heightBlend: [(more) => S.heightBlend({ layers: [more] }), "sharpness"],
        createHeightBlendMaterial: [
            (more) => S.createHeightBlendMaterial("test", scene, { layers: [{}], ...more }),
            "transition",
        ],
        createDisplacementMaterial: [
            (more) => S.createDisplacementMaterial("test", scene, { height: map, ...more }),
            "midLevel",
        ],
        createDetailNormalMaterial: [
            (more) => S.createDetailNormalMaterial("test", scene, { detail: map, ...more }),
            "metallic",
        ],
        createBrushedMetalMaterial: [(more) => S.createBrushedMetalMaterial("test", scene, more), "alphaCutoff"],
        createTangentFrameMaterial: [(more) => S.createTangentFrameMaterial("test", scene, more), "angle"],
        createForwardLightingMaterial: [
            (more) => S.createForwardLightingMaterial("test", scene, { lightDirection: up(), ...more }),
            "roughnessX",
        ],
        createDeferredLightingMaterial: [
            (more) => S.createDeferredLightingMaterial("test", scene, map, { lightDirection: up(), ...more }),
            "roughnessY",
        ],
        createTangentFrameTarget: [
            (more) => S.createTangentFrameTarget("test", { width: 4, height: 4, ...more }, scene),
            "height",
        ],
        createSurfaceMaterial: [(pbr) => surface({ options: { pbr } }), "directIntensity"],
        toNodeMaterial: [
            (options) =>
                S.toNodeMaterial(Object.assign(new B.PBRMaterial("stock", scene), { metallic: 0 }), { options }),
            "maxOffset",
        ],
        "WaveSet, Wind": [(more) => new S.WaveSet(more), "speed"],
        "WaveSet, Wave 0": [
            (more) => new S.WaveSet([{ direction: 0, wavelength: 1, amplitude: 1, ...more }]),
            "steepness",
        ],
    };
    for (const [name, [call, number]] of Object.entries(TAKERS)) {
        it(`of ${name} are refused at the call if misspelt, mistyped or NaN, and ignored if undefined`, () => {
            const slip = number[0] + number;
            expect(() => call({ [slip]: 1 })).to.throw(
                new RegExp(`^${name}.*no option "${slip}". Did you mean "${number}"\\?`),
            );
            expect(() => call({ [number]: "0.1" })).to.throw(
                new RegExp(`^${name}.*${number}: expected .*not the text "0.1"`),
            );
            expect(() => call({ [number]: NaN })).to.throw(new RegExp(`^${name}.*${number}: expected .*not NaN`));
            expect(() => call({ [number]: 1, [slip]: undefined })).not.to.throw();
        });
    }

    const SLIPS = {
        "PBRMaterial's name for a colour": [
            () => S.surfaceMaps({ albedoColor: B.Color3.Red() }),
            'no option "albedoColor". Did you mean "albedo"?',
        ],
        "that name in a layer": [
            () => S.heightBlend({ layers: [{ albedoColor: B.Color3.Red() }] }),
            'Did you mean "albedo"?',
        ],
        "PBRMaterial's name for a normal map": [() => S.surfaceMaps({ bumpTexture: map }), 'Did you mean "normal"?'],
        "a longer name": [() => new S.WaveSet({ windSpeed: 3 }), 'no option "windSpeed". Did you mean "speed"?'],
        "a name like none": [() => S.wobble({ frequency: 3 }), "There are: amplitude, wavelength, speed."],
        "a misspelt socket": [
            () => surface({ postion: (port) => port }),
            'no option "postion". Did you mean "position"?',
        ],
        "sockets that are not called": [
            () => surface([S.wobble]),
            "sockets[0]: expected a set of sockets, not the function wobble. Call it, as in wobble()",
        ],
        "a map as a socket": [() => surface({ albedo: map }), "goes in surfaceMaps"],
        "an option beside the sockets": [() => surface({ twoSided: true }), "It goes in { options: { twoSided } }."],
        "a socket that returns nothing": [
            () => surface({ albedo() {} }),
            "what sockets albedo returns: expected a port, not undefined",
        ],
        "a socket that returns a block": [
            () => surface({ albedo: () => new B.AddBlock("sum") }),
            "Give one of the block's outputs.",
        ],
        "a source that returns a number": [
            () => surface(S.surfaceMaps({ roughness: () => 0.5 })),
            "roughness: what its function returns: expected a port",
        ],
        "sockets of a ready-made material": [
            () => S.createBrushedMetalMaterial("test", scene, {}, [null]),
            "createBrushedMetalMaterial: sockets[0]",
        ],
        "an enum's name": [
            () => S.displacement({ height: map, mode: "Rebuilt" }),
            "Did you mean DisplacementMode.Rebuilt?",
        ],
        "a colour with a NaN": [() => S.surfaceMaps({ albedo: new B.Color3(0, NaN, 0) }), "not Color3(0, NaN, 0)"],
        "a missing map": [() => S.detailNormal({}), "detailNormal: detail: expected a texture, not undefined"],
        "a texture as the options": [() => S.displacement(map), "displacement: expected an object of options"],
        "a wind as waves": [() => S.oceanWaves({ speed: 3 }), "oceanWaves: waves: expected a WaveSet"],
        "a wavelength of 0": [() => S.wobble({ wavelength: 0 }), "wobble: wavelength must be above 0, not 0."],
        "half a size": [
            () => S.createTangentFrameTarget("test", { width: 4 }, scene),
            "a width and a height, or else a ratio",
        ],
        "a misspelt option of FromGodot": [
            () => S.RemapCurve.FromGodot("", { curves: "a" }),
            'RemapCurve.FromGodot: it has no option "curves"',
        ],
        "a misspelt slope": [() => new S.RemapCurve([{ x: 0, y: 0, rightslope: 1 }]), 'Did you mean "rightSlope"?'],
        "uvs on a projected layer": [
            () => S.heightBlend({ layers: [{ uv: (graph) => graph.uv, projection: S.LayerProjection.FromAbove }] }),
            'layer1: "uv" would be ignored, since the projection is FromAbove',
        ],
        "a tiling on a displacement": [
            () => S.displacement({ height: map, tiling: 2 }),
            'no option "tiling". Set uScale and vScale',
        ],
        "a channel of a fixed height": [
            () => S.displacement({ height: 1, heightChannel: S.MapChannel.Alpha }),
            '"heightChannel" would be ignored',
        ],
        "an angle on a spun grain": [
            () => S.anisotropy({ spun: { axis: up() }, angle: 1 }),
            '"angle" would be ignored',
        ],
        "sRGB paint with a splat map": [
            () => S.heightBlend({ layers: [{}], paint: map, srgbPaint: true }),
            '"srgbPaint" would be ignored',
        ],
    };
    for (const [slip, [call, message]] of Object.entries(SLIPS))
        it(`name ${slip}`, () => expect(call).to.throw(message));

    it("that are undefined leave a default, and an earlier set's value, as they are", () => {
        expect(
            S.createBrushedMetalMaterial("test", scene, { metallic: undefined }).getBlockByName("metallic").value,
        ).to.equal(1);
        expect(
            surface([{ options: { twoSided: true } }, { options: { twoSided: undefined } }]).backFaceCulling,
        ).to.equal(false);
    });

    it("that an earlier release saved with a wave do not stop it from opening", () => {
        const wave = { direction: 0, wavelength: 1, amplitude: 1 };
        expect(S.WaveSet.Parse({ waves: [{ ...wave, note: "swell", phase: null }] }).waves).to.deep.equal([wave]);
    });
});
