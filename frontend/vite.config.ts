import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  build: {
    target: "safari16",
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    rollupOptions: { input: ["index.html", "quick.html"] },
  },
  worker: { format: "es" },
  // Otherwise the benchmark's pages are scanned too, whose packages may not be installed.
  optimizeDeps: { entries: ["index.html"] },
  // A busy machine slows the longest tests tenfold, and only a hang should fail them.
  test: { include: ["src/**/*.test.{ts,tsx}"], testTimeout: 300_000 },
});
