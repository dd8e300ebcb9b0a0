/** The supervisor as a program of its own, so that the process that stays all day holds none of the command line. */

import { printError } from "../base/errors.ts";
import { supervise } from "./supervisor.ts";

if (Deno.args[0]) await supervise(JSON.parse(Deno.args[0]!)).catch(printError);
