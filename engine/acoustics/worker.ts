// The script of both kinds of acoustic worker. A third of it is the world and the rays, which a page thus fetches once.
import { BAKE_ROLE } from './bake/jobs.ts';
import { serveBakes } from './bake/serve-bakes.ts';
import { serveOcclusion } from './simulation/serve-occlusion.ts';

if (self.name.endsWith(BAKE_ROLE)) serveBakes();
else serveOcclusion();
