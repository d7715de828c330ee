// The script of both kinds of acoustic worker. A third of it is the world and the rays, which a page so fetches once.
import { greet } from '../core/lifeline.ts';
import { serveBakes } from './bake/serve-bakes.ts';
import { serveOcclusion } from './simulation/serve-occlusion.ts';

if (self.name === 'meep paths') serveOcclusion();
else serveBakes();

greet();
