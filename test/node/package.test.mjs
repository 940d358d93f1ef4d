/** The package as people get it. */
import { expect } from "chai";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundled, IMPORTS } from "../../scripts/bundleSize.mjs";

const NAME = "babylonjs-surface-blocks";
const sh = (command, cwd = ".") => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import { Scene } from "@babylonjs/core/scene.js";
import { createSurfaceMaterial, wobble } from "${NAME}";
import { registerEditorBlocks } from "${NAME}/editor";

const built = (material) => new Promise((resolve, reject) => (material.onBuildObservable.add(resolve), material.onBuildErrorObservable.add(reject)));
const scene = new Scene(new NullEngine());
const material = await built(createSurfaceMaterial("jelly", scene, wobble()));
const copy = await built(NodeMaterial.Parse(material.serialize(), scene));
console.log(copy.attachedBlocks.length === material.attachedBlocks.length, copy.getBlockByName("Rebuild normal").getClassName(), typeof registerEditorBlocks);
process.exit();
`;

describe("The package", () => {
    let folder, tarball;
    before(() => {
        folder = mkdtempSync(join(tmpdir(), "surface-blocks-"));
        tarball = join(
            folder,
            sh(`npm pack --ignore-scripts --silent --pack-destination "${folder}"`).trim().split("\n").at(-1),
        );
    });
    after(() => rmSync(folder, { recursive: true, force: true }));

    function installedFrom(source, name) {
        const project = join(folder, name);
        mkdirSync(project);
        writeFileSync(join(project, "package.json"), '{ "type": "module" }');
        writeFileSync(join(project, "main.js"), PROGRAM);
        sh(`npm install --prefer-offline --no-audit --legacy-peer-deps "${source}"`, project);
        symlinkSync(resolve("node_modules/@babylonjs"), join(project, "node_modules/@babylonjs"), "junction");
        return project;
    }
    const expectRuns = (project) =>
        expect(execFileSync("node", ["main.js"], { cwd: project, encoding: "utf8" })).to.include(
            "true RebuildNormalBlock function",
        );

    it("installs from its tarball, and builds and loads a material under Node", () =>
        expectRuns(installedFrom(tarball, "from-tarball")));

    it("does the same from a git URL", () => {
        const repository = join(folder, "repository");
        for (const file of sh("git ls-files --cached --others --exclude-standard").trim().split("\n"))
            cpSync(file, join(repository, file));
        sh(
            "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm test",
            repository,
        );
        expectRuns(installedFrom(`git+${pathToFileURL(repository)}`, "from-git"));
    });

    it("passes publint and attw", () => {
        expect(sh(`npx publint run --strict "${tarball}"`)).to.include("All good");
        expect(() => sh(`npx attw "${tarball}" --profile esm-only`)).not.to.throw();
    });

    for (const [names, entry, ceiling] of IMPORTS) {
        it(`adds at most ${ceiling} kB gzipped for ${names}, from ${entry}`, () => {
            expect(bundled(names, entry).kilobytes).to.be.at.most(ceiling);
        });
    }

    it("brings no host or effect that is not asked for from its pure entry", () => {
        const filesOf = (names) => bundled(names, "pure").files.join();
        const effects = /heightBlend|gerstner|displacement|detailNormal|wobble|formulaBlock/i;
        expect(filesOf("createSurfaceMaterial, toNodeMaterial"))
            .not.to.match(/materials\/plugin/)
            .and.not.match(effects);
        expect(filesOf("applySurface"))
            .not.to.match(/toNodeMaterial|brushedMetal/)
            .and.not.match(effects);
        expect(filesOf("RNMBlendBlock, registerBlock"))
            .not.to.match(/materials\/|scene\//)
            .and.not.match(effects);
    });

    it("registers nothing from its pure entry, and bundles nothing of Babylon", () => {
        const script =
            'import { GetClass } from "@babylonjs/core/Misc/typeStore.js"; import "./dist/pure.js"; console.log(GetClass("BABYLON.BurnBlock"), GetClass("BABYLON.InputBlock"));';
        expect(execFileSync("node", ["--input-type=module", "-e", script], { encoding: "utf8" })).to.match(
            /^(undefined|null) (undefined|null)\n$/,
        );
        const { sources } = JSON.parse(readFileSync("dist/surface-blocks.umd.js.map", "utf8"));
        expect(sources.filter((source) => !source.startsWith("../src/"))).to.deep.equal([]);
    });
});
