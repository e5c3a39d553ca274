// What real agents and harnesses wrote against a scripted model. SAMPLES names their folder.
import { checkFacts, samplesIn } from './facts.ts';

checkFacts(samplesIn('recorded'));
