/* global blockNamed, probe */
import { readdirSync } from "node:fs";
import { expect } from "chai";
import { EDITOR, eventually, expectClose, PACKAGE, useBrowser } from "./editor/driver.mjs";

const PROBE = "/test/pages/editor/probe.js";
const NAMES = readdirSync("blocks").flatMap((file) => /^(\w+)\.json$/.exec(file)?.[1] ?? []);

/** Runs in the page. A file's name is its class's, and then its method or encoding if it has one. */
function probeClass(name) {
    const types = SurfaceBlocks.blockClasses().map((type) => [type, type.declaration.name.replace(/Block$/, "")]);
    const [type, stem] = types.filter(([, stem]) => name.startsWith(stem)).sort((a, b) => b[1].length - a[1].length)[0];
    const [block, variant] = [new type(), name.slice(stem.length)];
    if ("method" in block) block.method = SurfaceBlocks.NormalCombineMethod[variant];
    if ("encoding" in block) block.encoding = SurfaceBlocks.TangentFrameEncoding[variant];
    return probe(block);
}

describe("the files for the hosted editor", () => {
    const newPage = useBrowser();
    let stock, ours;
    before(async () => {
        [stock, ours] = await Promise.all([newPage(), newPage()]);
        await ours.addScripts(PACKAGE, PROBE);
        await stock.addScripts(EDITOR, PROBE);
        await stock.show();
        await stock.addCustomBlocks(NAMES.map((name) => `blocks/${name}.json`));
        await eventually(async () =>
            expect(await stock.view.locator(".draggableLine.withButton").count()).to.equal(NAMES.length),
        );
    });

    it("cover every method and encoding, on a page without the package", async () => {
        expect(await stock.run(() => typeof SurfaceBlocks)).to.equal("undefined");
        expect(NAMES.filter((name) => name.startsWith("NormalCombine"))).to.have.length(7);
        expect(NAMES.filter((name) => name.includes("ackTangentFrame"))).to.have.length(4);
    });

    for (const name of NAMES) {
        it(`${name}.json gives the numbers of its class`, async () => {
            await stock.drop(name, 500, 300);
            const [actual, expected] = await Promise.all([
                stock.run((name) => probe(blockNamed(name)), name),
                ours.run(probeClass, name),
            ]);
            expect(actual).to.have.keys(Object.keys(expected));
            for (const [output, numbers] of Object.entries(expected)) {
                expectClose(actual[output], numbers, 1e-5 * Math.max(1, ...numbers.map(Math.abs)), output);
            }
            expect(new Set(Object.values(expected).flat()).size, "different numbers drawn").to.be.above(4);
            expect(new Set(Object.values(expected).map(String)).size, "different outputs drawn").to.equal(
                Object.keys(expected).length,
            );
            expect([...stock.takeComplaints(), ...ours.takeComplaints()]).to.eql([]);
            await stock.reset();
        });
    }
});
