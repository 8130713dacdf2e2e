#!/usr/bin/env node
import { Command } from "commander";

await new Command("crawlbrake")
  .description("Self-hosted defence against scrapers, for any site behind nginx")
  .parseAsync();
