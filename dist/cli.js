#!/usr/bin/env node
import { start } from './index.js';
await start('cli', {"version":"0.1.0","hash":"35b0597c7cf276188deb206a6cffff6d5b17209bdf3d9238597b2f5094e7e424"});
