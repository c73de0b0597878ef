// Every test, in one browser. Build first. KARTWHEEL_SIM names a native kartwheel-sim, if that is
// not in the project's build folder, and CHROMIUM names the browser, if that is not on the PATH.
import { after } from 'node:test';
import { closeBrowser } from './page';
import './driving';
import './tuning';
import './vehicle-files';
import './debugging';
import './levels';

after(closeBrowser);
