import { expect } from "chai";
import fc from "fast-check";
import { RemapCurve, WaveSet } from "../../dist/pure.js";

const SEEDED = { seed: 7, numRuns: 500 };
const RISE = "_data = [Vector2(0, 0.25), 0.0, 2.0, 0, 0, Vector2(1, 1e+00), -0.5, 0.0, 0, 0]";
const RISE_POINTS = [
    { x: 0, y: 0.25, leftSlope: 0, rightSlope: 2 },
    { x: 1, y: 1, leftSlope: -0.5, rightSlope: 0 },
];
const ALONE = `[gd_resource type="Curve" format=3 uid="uid://a"]\n\n[resource]\n${RISE}\npoint_count = 2\n`;

const MATERIAL = `[gd_resource type="ShaderMaterial" load_steps=6 format=3]
[ext_resource type="Shader" path="res://blend.gdshader" id="1_x"]
[sub_resource type="Curve" id="Curve_a"]
${RISE}
[sub_resource type="CurveTexture" id="CurveTexture_a"]
curve = SubResource("Curve_a")
[sub_resource type="Curve" id="Curve_b"]
resource_name = "Cracks"
_data = [Vector2(0.5, 3), 0.0, 0.0, 0, 0]
[sub_resource type="CurveTexture" id="CurveTexture_b"]
curve = SubResource("Curve_b")
[resource]
shader_parameter/paint_curve = SubResource("CurveTexture_a")
shader_parameter/height_curve = SubResource("CurveTexture_b")
`;

describe("RemapCurve", () => {
    it("holds its end values, follows straight lines where slopes are omitted, and does not clamp y", () => {
        const curve = new RemapCurve([
            { x: 0.2, y: -1 },
            { x: 0.4, y: 3 },
            { x: 0.8, y: 1 },
        ]);
        [
            [-5, -1],
            [0.3, 1],
            [0.4, 3],
            [0.7, 1.5],
            [9, 1],
        ].forEach(([x, y]) => expect(curve.evaluate(x)).to.be.closeTo(y, 1e-12));
    });

    it("refuses bad points by number, and keeps the ones that it had", () => {
        const curve = RemapCurve.Preset("smooth");
        const refusals = [
            [[], "at least one point"],
            [
                [
                    { x: 0, y: 0 },
                    { x: -1, y: 0 },
                ],
                "point 1: x is -1",
            ],
            [[{ x: 0, y: 0, rightSlope: Infinity }], "point 0: rightSlope must be a finite number"],
            [[{ x: "0", y: 0 }], "point 0: x must be"],
            [[null], "point 0: x must be"],
            [Array(1e6).fill({ x: 0, y: 0 }), "the limit is 64"],
        ];
        for (const [points, message] of refusals) expect(() => (curve.points = points)).to.throw(message);
        expect(curve.evaluate(0.25)).to.equal(0.15625);
        expect(() => RemapCurve.Preset("toString")).to.throw("no curve preset");
    });
});

describe("RemapCurve.FromGodot", () => {
    const SAVED = {
        "as Godot 4 writes it": ALONE,
        "as Godot 3 writes it":
            '[gd_resource type="Curve" format=2]\n\n[resource]\n_data = [ Vector2( 0, 0.25 ), 0.0, 2.0, 0, 0, Vector2( 1, 1 ), -0.5, 0.0, 0, 0 ]\n',
        "inside a Godot 3 CurveTexture": `[gd_resource type="CurveTexture" load_steps=2 format=2]\n[sub_resource type="Curve" id=1]\n${RISE}\n[resource]\ncurve = SubResource( 1 )\n`,
        "with a BOM and CRLF": `\uFEFF${ALONE.replaceAll("\n", "\r\n")}`,
        "in capitals": ALONE.toUpperCase(),
        "indented, commented and wrapped": ALONE.replaceAll("\n", "  \n\t")
            .replace("0, 0, V", "0, 0,\n; the top\nV")
            .replace("0]", "0,\n]"),
    };
    for (const [how, text] of Object.entries(SAVED))
        it(`reads a curve ${how}`, () => expect(RemapCurve.FromGodot(text).points).to.deep.equal(RISE_POINTS));

    it("picks one of several by its parameter, name or id, and lists them when it cannot", () => {
        expect(RemapCurve.FromGodot(MATERIAL, "paint_curve").points).to.deep.equal(RISE_POINTS);
        for (const curve of ["Height_Curve", "cracks", "Curve_b"])
            expect(RemapCurve.FromGodot(MATERIAL, { curve }).evaluate(0)).to.equal(3);
        expect(() => RemapCurve.FromGodot(MATERIAL, { file: "wall.tres" })).to.throw(
            'wall.tres: it holds 2 curves. Name one of: "paint_curve", "height_curve".',
        );
        expect(() => RemapCurve.FromGodot(MATERIAL, "moss")).to.throw('no curve "moss"');
    });

    it("reads a vertical step, whose linear tangents Godot writes as infinite", () => {
        for (const slope of ["inf", "inf_neg", "-inf", "nan", "1.#INF"]) {
            const data = `Vector2(0, 0), 0, 0, 0, 1, Vector2(0.5, 0), 0, ${slope}, 1, 1, Vector2(0.5, 1), ${slope}, 0, 1, 1, Vector2(1, 1), 0, ${slope}, 1, 1`;
            const curve = new RemapCurve(
                JSON.parse(JSON.stringify(RemapCurve.FromGodot(ALONE.replace(RISE, `_data = [${data}]`)))),
            );
            expect([0, 0.4999, 0.5001, 1].map((x) => curve.evaluate(x))).to.deep.equal([0, 0, 1, 1]);
            expect(curve.peak).to.equal(1);
        }
    });

    it("names the cause in a broken file", () => {
        const broken = [
            ["", "no Curve resource"],
            ["RSRC\0\0", "binary"],
            [ALONE.replace(RISE, ""), "no points"],
            [ALONE.replace("2.0", "nan"), 'point 0 of its _data has "nan"'],
            [ALONE.replace("0.0, 2.0", "2.0"), "five entries"],
            [" ".repeat(2 ** 25 + 1), "the limit is"],
        ];
        for (const [text, message] of broken)
            expect(() => RemapCurve.FromGodot(text, { file: "a.tres" })).to.throw(new RegExp(`^a.tres: .*${message}`));
    });

    it("reads back any curve that is written", () => {
        const number = fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1e4);
        const points = fc.array(fc.record({ x: number, y: number, leftSlope: number, rightSlope: number }), {
            minLength: 1,
            maxLength: 64,
        });
        fc.assert(
            fc.property(points, (unsorted) => {
                const sorted = unsorted.map((point) => ({ ...point })).sort((a, b) => a.x - b.x);
                const data = sorted
                    .map(({ x, y, leftSlope, rightSlope }) => `Vector2(${x}, ${y}), ${leftSlope}, ${rightSlope}, 0, 1`)
                    .join(", ");
                const curve = RemapCurve.FromGodot(ALONE.replace(RISE, `_data = [${data}]`));
                expect(curve.points).to.deep.equal(sorted);
                for (const x of [-101, ...sorted.map((point) => point.x + 1e-5)])
                    expect(curve.evaluate(x)).to.be.at.most(curve.peak + 1e-6);
            }),
            SEEDED,
        );
    });

    it("gives a finite curve or a message of its own for any damaged file", () => {
        const edit = fc.tuple(
            fc.nat(),
            fc.nat(6),
            fc.oneof(
                fc.string({ unit: "binary", maxLength: 3 }),
                fc.constantFrom(...'[](),"=\n-e.9'.split(""), "inf", "1e999", "SubResource("),
            ),
        );
        fc.assert(
            fc.property(
                fc.constantFrom(ALONE, MATERIAL),
                fc.array(edit, { minLength: 1, maxLength: 4 }),
                (text, edits) => {
                    const damaged = edits.reduce(
                        (so, [at, cut, put]) => so.slice(0, at % so.length) + put + so.slice((at % so.length) + cut),
                        text,
                    );
                    let curve;
                    try {
                        curve = RemapCurve.FromGodot(damaged, text === ALONE ? undefined : "paint_curve");
                    } catch ({ message }) {
                        return /^Godot curve: (it |its |point |Curve point|A curve)/.test(message);
                    }
                    return Number.isFinite(curve.evaluate(0.5));
                },
            ),
            { ...SEEDED, numRuns: 5000 },
        );
    });
});

describe("WaveSet", () => {
    const wind = fc.record({
        speed: fc.double({ min: 0.5, max: 30, noNaN: true }),
        count: fc.integer({ min: 1, max: 64 }),
        choppiness: fc.constantFrom(0, 0.5, 0.85, 1),
        seed: fc.integer(),
    });

    it("draws the same waves from a seed, whose crests never loop and whose height can be found anywhere", () => {
        fc.assert(
            fc.property(wind, fc.integer({ min: -500, max: 500 }), (given, x) => {
                const set = new WaveSet(given);
                expect(set.waves).to.deep.equal(WaveSet.FromWind(given).waves).and.to.have.length(given.count);
                expect(
                    set.waves.reduce(
                        (total, { steepness, wavelength, amplitude }) =>
                            total + (steepness * 2 * Math.PI * amplitude) / wavelength,
                        0,
                    ),
                ).to.be.at.most(1 + 1e-9);
                const point = set.pointAt(x / 7, 3);
                expect(set.heightAt(point.x, point.z)).to.be.closeTo(point.y, 1e-3);
            }),
            { ...SEEDED, numRuns: 200 },
        );
    });

    it("refuses bad waves and winds by name", () => {
        const wave = { direction: 0, wavelength: 1, amplitude: 1 };
        const refusals = [
            [[], "from 1 to 64"],
            [Array(65).fill(wave), "not 65"],
            [[wave, { ...wave, wavelength: 0 }], "Wave 1: wavelength"],
            [[{ ...wave, direction: [0, 0] }], "Wave 0: direction"],
            [{ count: 1e9 }, "Wind: count"],
            [{ speed: NaN }, "Wind: speed"],
        ];
        for (const [source, message] of refusals) expect(() => new WaveSet(source)).to.throw(message);
    });
});
