/** Whatever a PBRMaterial holds, `toNodeMaterial` keeps it or names it. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { BACKENDS, CREATE_ENGINE, onBackends } from "../harness/backends.js";
import { byteTexture, reloaded } from "../harness/graphs.js";
import { worst } from "../harness/numbers.js";
import { environment, sun } from "../harness/pbr.js";
import { savableTexture } from "../harness/readyMade.js";
import { built, render } from "../harness/render.js";
import { FeatureJudge } from "./compare.js";
import { plane, set, stencilled } from "./setUps.js";
import { featuresOf } from "./table.js";

const { Constants, Material } = B;
const bands = (scene, level = 1) =>
    set(
        byteTexture(scene, 32, (u) => Array(4).fill(0.6 + 0.4 * Math.sin(25 * u))),
        { level },
    );
const METAL = { metallic: 1, roughness: 0.7 };
const coated = (m, settings) => set(set(m.clearCoat, { isEnabled: true, roughness: 0.4 }), settings);
const glancing = (s) => set(s.sun, { direction: new B.Vector3(0, -0.4, -1), intensity: 8 });

/** A change to the source before it is converted, and what it is compared against. */
const holding = (change, base = () => 0) => ({
    before: (s) => [base(s.material, s), change(s.material, s)],
    control: { before: (s) => base(s.material, s) },
});

// prettier-ignore
const KEPT = featuresOf({
    "a stencil": { before: stencilled },
    "a clip plane": holding((m, s) => set(m, { clipPlane2: plane(s, [1, 0, 0], 0) })),
    "an opacity texture and no mode": holding((m, s) => set(m, { opacityTexture: byteTexture(s.scene, 2, () => [1, 1, 1, 0.3]) })),
    "an opacity texture's level": holding((m) => set(m.opacityTexture, { level: 0.5 }), (m, s) => set(m, { opacityTexture: bands(s.scene) })),
    "an albedo with alpha and no mode": holding((m, s) => set(m, { albedoTexture: set(bands(s.scene), { hasAlpha: true }), forceAlphaTest: true })),
    "an albedo's alpha, blended": holding((m, s) => set(m, { albedoTexture: set(bands(s.scene), { hasAlpha: true }), useAlphaFromAlbedoTexture: true })),
    "alpha tested and blended": holding((m, s) => set(m, { opacityTexture: bands(s.scene), transparencyMode: Material.MATERIAL_ALPHATESTANDBLEND, forceAlphaTest: true })),
    "an opaque mode over an alpha": holding((m) => set(m, { transparencyMode: Material.MATERIAL_OPAQUE }), (m, s) => [set(m, { alpha: 0.5 }), set(s.mesh, { visibility: 0.5 })]),
    "premultiplied alpha": holding((m) => set(m, { alphaMode: Constants.ALPHA_PREMULTIPLIED_PORTERDUFF, alpha: 0.4 })),
    "disableBumpMap": holding((m) => set(m, { disableBumpMap: true })),
    "the albedo's level": holding((m) => set(m.albedoTexture, { level: 0.4 })),
    "the normal map's level": holding((m) => set(m.bumpTexture, { level: 3 })),
    "the emission's level": holding((m) => set(m.emissiveTexture, { level: 3 })),
    "the occlusion's level": holding((m) => set(m.ambientTexture, { level: 0.2 }), (m, s) => set(m, { ambientTexture: bands(s.scene), useAmbientInGrayScale: true })),
    "a metallic map, whose level counts for nothing": holding((m, s) => set(m, { metallic: 1, metallicTexture: bands(s.scene, 0.3) })),
    "the clear coat's levels": holding((m) => set(m.clearCoat.texture, { level: 0.1 }), (m, s) => [glancing(s), coated(m, { texture: bands(s.scene) })]),
    "the coat roughness's level": holding((m) => set(m.clearCoat.textureRoughness, { level: 0.1 }), (m, s) => [glancing(s), coated(m, { roughness: 0.8, useRoughnessFromMainTexture: false, textureRoughness: bands(s.scene) })]),
    "the environment's level": holding((m, s) => set(s.scene.environmentTexture, { level: 3 })),
    "no energy conservation": holding((m) => set(m.brdf, { useEnergyConservation: false }), (m) => set(m, METAL)),
    "uncorrelated visibility": holding((m) => set(m.brdf, { useSmithVisibilityHeightCorrelated: false }), (m) => set(m, METAL)),
    "points of a size": { ...holding((m) => set(m, { pointSize: 4 }), (m, s) => [set(m, { pointsCloud: true }), set(s, { hasTangents: true })]), needs: (engine) => !engine.isWebGPU },
    "no lighting": holding((m) => set(m, { unlit: true })),
});

for (const backend of BACKENDS) {
    describe(`A conversion on ${backend} keeps`, () => {
        const judge = new FeatureJudge(backend);
        for (const feature of KEPT) judge.test(feature, "conversion", ["ours"]);
    });

    describe(`With exact sRGB on ${backend}`, () => {
        it("a faint emission is as dark as stock's", async () => {
            const engine = await CREATE_ENGINE[backend]({ useExactSrgbConversions: true });
            const scene = new B.Scene(engine);
            new B.FreeCamera("camera", new B.Vector3(0, 0, -5), scene);
            const source = set(new B.PBRMaterial("faint", scene), {
                metallic: 0,
                emissiveColor: new B.Color3(0.003, 0.003, 0.003),
            });
            B.MeshBuilder.CreateBox("box", {}, scene).material = await built(S.toNodeMaterial(source));
            expect(255 * (await render(scene, 16)).center[0]).to.be.closeTo(255 * 12.92 * 0.003, 0.1);
            engine.dispose();
        });
    });
}

class Tint extends B.MaterialPluginBase {
    constructor(material) {
        super(material, "Tint", 200, {}, true, true);
    }

    isCompatible() {
        return true;
    }
}

function warningsOf(action) {
    const [warnings, { Warn }] = [[], B.Logger];
    B.Logger.Warn = (message) => warnings.push(message);
    try {
        action();
    } finally {
        B.Logger.Warn = Warn;
    }
    return warnings;
}

onBackends("What a conversion would lose", (test) => {
    const sourceIn = (scene) => set(new B.PBRMaterial("source", scene), { metallic: 0, roughness: 1 });
    const REFUSED = {
        Tint: (m) => new Tint(m),
        debugMode: (m) => set(m, { debugMode: 20 }),
        textureRepetitionMode: (m) => set(m, { textureRepetitionMode: 1 }),
        reflectivityTexture: (m) => set(m, { reflectivityTexture: bands(m.getScene()) }),
        environmentBRDFTexture: (m) => set(m, { environmentBRDFTexture: bands(m.getScene()) }),
        customShaderNameResolve: (m) => set(m, { customShaderNameResolve: () => "pbr" }),
        anisotropyTextureLevel: (m) => set(m.anisotropy, { isEnabled: true, texture: bands(m.getScene(), 0.5) }),
    };
    for (const [name, change] of Object.entries(REFUSED)) {
        test(`${name} is refused by name, unless dropped`, async (scene) => {
            const source = sourceIn(scene);
            change(source);
            expect(S.lostFeatures(source)).to.deep.equal([name]);
            expect(() => S.toNodeMaterial(source)).to.throw(`would lose: ${name}.`);
            await built(S.toNodeMaterial(source, [], { drop: [name] }));
        });
    }

    const FAINT = {
        useLegacySpecularEnergyConservation: [false, {}],
        dielectricSpecularModel: [1, { useLegacySpecularEnergyConservation: false }],
        conductorSpecularModel: [1, { useLegacySpecularEnergyConservation: false }],
        mixIblRadianceWithIrradiance: [false, {}],
    };
    for (const [name, [value, others]] of Object.entries(FAINT)) {
        test(`brdf.${name} is kept, however little it shows`, async (scene) => {
            sun(scene);
            environment(scene);
            const source = set(sourceIn(scene), {
                metallic: 0.5,
                roughness: 0.6,
                indexOfRefraction: 3,
                albedoColor: new B.Color3(0.8, 0.3, 0.1),
            });
            const ball = set(B.MeshBuilder.CreateSphere("ball", { diameter: 3 }, scene), { material: source });
            set(source.brdf, others);
            const before = await render(scene, 32);
            source.brdf[name] = value;
            source.markDirty(true);
            const expected = await render(scene, 32);
            ball.material = await built(S.toNodeMaterial(source));
            expect(worst((await render(scene, 32)).differences(expected))).to.be.at.most(
                Math.max(0.05, 0.1 * worst(before.differences(expected))),
            );
        });
    }

    test("a new material loses nothing, and asking leaves nothing in the scene", (scene) => {
        const source = sourceIn(scene);
        expect(S.lostFeatures(source)).to.deep.equal([]);
        expect(scene.materials).to.deep.equal([source]);
    });

    test("a property of a later Babylon is named and warned of, and only once it leaves its default", async (scene) => {
        const values = new WeakMap();
        const property = {
            configurable: true,
            get() {
                return values.get(this) ?? 1;
            },
            set(value) {
                values.set(this, value);
            },
        };
        Object.defineProperty(B.PBRMaterial.prototype, "fuzz", property);
        try {
            const source = sourceIn(scene);
            expect(S.lostFeatures(source)).to.deep.equal([]);
            set(source, { fuzz: 2, bentNormalTexture: bands(scene) });
            set(source.clearCoat, { isEnabled: true, darkening: 0.5 });
            expect(S.lostFeatures(source)).to.have.members(["fuzz", "bentNormalTexture", "clearCoat.darkening"]);
            expect(warningsOf(() => S.toNodeMaterial(source)).join()).to.match(/"source".*leaves out: .*fuzz/);
            expect(warningsOf(() => S.toNodeMaterial(source, [], { drop: S.lostFeatures(source) }))).to.deep.equal([]);
        } finally {
            delete B.PBRMaterial.prototype.fuzz;
        }
    });

    test("a plugin that every new material has is named, and only warned of", (scene) => {
        S.lostFeatures(sourceIn(scene));
        B.RegisterMaterialPlugin("Tint", (material) =>
            material instanceof B.PBRMaterial ? (material.tint = new Tint(material)) : null,
        );
        try {
            const source = sourceIn(scene);
            expect(S.lostFeatures(source)).to.deep.equal(["Tint"]);
            expect(warningsOf(() => S.toNodeMaterial(source)).join()).to.include("leaves out: Tint.");
        } finally {
            B.UnregisterMaterialPlugin("Tint");
        }
    });

    test("another class of material is named whole", (scene) => {
        const other = new B.OpenPBRMaterial("open", scene);
        expect(S.lostFeatures(other)).to.deep.equal(["OpenPBRMaterial"]);
        expect(() => S.toNodeMaterial(other)).to.throw("expected a PBRMaterial, not OpenPBRMaterial");
    });

    test("its options are checked, and a socket's settings add to the source's", async (scene) => {
        const source = set(sourceIn(scene), { directIntensity: 3 });
        expect(() => S.toNodeMaterial(source, [], { drops: true })).to.throw('Did you mean "drop"?');
        const material = await built(S.toNodeMaterial(source, { options: { pbr: { specularIntensity: 2 } } }));
        expect(material.getBlockByName("PBR")).to.include({ directIntensity: 3, specularIntensity: 2 });
    });

    test("a clone and a reloaded copy keep the glow, the stencil and the lighting", async (scene) => {
        sun(scene);
        const emissiveTexture = savableTexture(scene, (u) => [u, 1, 0]);
        const source = set(sourceIn(scene), { emissiveColor: B.Color3.White(), emissiveTexture, directIntensity: 0.2 });
        set(source.stencil, { enabled: true, funcRef: 5 });
        const box = set(B.MeshBuilder.CreateBox("box", { size: 1.5 }, scene), { material: source });
        new B.GlowLayer("glow", scene, { mainTextureRatio: 1 });
        const expected = await render(scene, 64, 64, { clear: [0, 0, 0, 1] });
        expect(expected.at(17, 32)[1], "the glow beside the box").to.be.above(0.05);
        const converted = await built(S.toNodeMaterial(source));
        for (const material of [converted.clone("clone"), await reloaded(converted)]) {
            box.material = await built(material);
            expect(material.stencil).to.include({ enabled: true, funcRef: 5 });
            expect(worst((await render(scene, 64, 64, { clear: [0, 0, 0, 1] })).differences(expected))).to.be.below(3);
        }
    });
});
