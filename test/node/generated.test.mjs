import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";

const generate = (...args) => spawnSync(process.execPath, ["scripts/generate.mjs", ...args], { encoding: "utf8" });

describe("generated files", () => {
    it("are up to date", () => {
        const { status, stderr } = generate("--check");
        expect(status, stderr).to.equal(0);
    });

    it("are named when edited, missing or left over, and then mended", () => {
        const folder = mkdtempSync(join(tmpdir(), "generated-"));
        try {
            for (const path of ["blocks", "docs/blocks.md"]) cpSync(path, join(folder, path), { recursive: true });
            appendFileSync(join(folder, "docs/blocks.md"), "More.\n");
            rmSync(join(folder, "blocks/Burn.json"));
            writeFileSync(join(folder, "blocks/Gone.json"), "{}");

            const { status, stderr } = generate("--check", "--folder", folder);
            expect(status).to.equal(1);
            expect(stderr.trim().split("\n").slice(1)).to.have.members([
                "docs/blocks.md",
                "blocks/Burn.json",
                "blocks/Gone.json",
            ]);
            generate("--folder", folder);
            expect(generate("--check", "--folder", folder).status).to.equal(0);
        } finally {
            rmSync(folder, { recursive: true });
        }
    });
});
