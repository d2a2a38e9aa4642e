// Text that stored messages have in common, for zstd to refer to. The most frequent comes last, where it is cheapest.
// Stored data cannot be read without these exact bytes. A better dictionary needs a new `FORMAT` beside this one.
import { COINS, PACKAGES } from './compression-ids.ts';

const ZEROS = `0x${'0'.repeat(63)}`;
const SUI = `${ZEROS}2::sui::SUI`;
const USDC = '0xdba34672e30cb065b1f93e3ab55318768fd6fef66c15942c9f7cb846e2f900e7::usdc::USDC';

const EVENT =
  '{"v":1,"specversion":"1.0","id":"0x","source":"/shadowright/mainnet","type":"shadowright.permit.dry-run",' +
  '"subject":"0x","time":"2027-","datacontenttype":"application/json","data":{"wallet":"0x","entry":,"seq":' +
  ',"verdict":"allow","codes":[],"encrypted":"';

const ACTIVITY =
  `"action":{"category":"transfer","verb":"send","target":"0x","coin":"${SUI}","intoCoin":null},` +
  `"amount":"1000000000","reason":"sends coins to 0x","footprint":{"spent":[{"coin":"${USDC}","amount":"` +
  '"}],"received":[],"paid":[{"to":"0x"}],"objectsOut":[],"calls":["0x"],' +
  `"sharedObjects":["${ZEROS}6","0x"],"namedAddresses":[],"gasBudget":"10000000",` +
  '"inputs":{"packages":["0x"],"ownedObjects":[],"varyingObjects":["0x"],' +
  '"groups":[{"call":0,"fingerprint":"","numbers":{"1":["0"]},"minimum":1},{"call":1,"fingerprint":""}]}},';

const PREDICTION =
  '{"salt":"","prediction":{"candidates":[{"action":{"category":"swap","verb":"swap","target":"0x",' +
  '"coin":null,"intoCoin":null},"reasons":["After the same action, this came next 10 of the last 10 times (memories ' +
  ').","The owner has done this times, last in memory ."]},{"action":{"category":"claim","verb":"claim",' +
  '"}],"branches":[{"withinMs":10000,"pick":0,"confidences":[0.]},{"withinMs":90000,"pick":0,"confidences":[0.]},' +
  '{"withinMs":900000,"pick":0,"confidences":[0.]},{"withinMs":10800000,"pick":0,"confidences":[0.]},' +
  '{"withinMs":57600000,"pick":0,"confidences":[0.]},{"withinMs":216000000,"pick":0,"confidences":[0.]},' +
  '{"withinMs":1036800000,"pick":0,"confidences":[0.]},{"withinMs":null,"pick":0,"confidences":[0.' +
  ']}],"forecasts":[{"chore":"","steps":[],"dueAt":1,"from":1,"to":1}]},';

const PREDICTOR = '"predictor":{"name":"routine-v1","version":"7bf6dc0e"},';
const COMMITMENT = '"commitment":"","sealedAt":1,"publicKey":"","signature":"';
const PLACE = '{"network":"mainnet","wallet":"0x","seq":1,"digest":"","previous":"","previousDigest":"",';

const MEMORY =
  'Context: After a transfer decision to send SUI to 0x, a stake defi claim swap, minutes hours days passed.\n' +
  'Prediction: I predicted , % sure.\nTruth: The owner chose to .\nVerdict: Miss.\nLesson: Here the owner turned to ' +
  ', not : expect to .\nVerdict: Hit.\nLesson: Here, keep expecting the owner to .\n' +
  `#shadowright/1 ${PLACE}"era":1,"checkpoint":,"at":1,"waitedMs":,"timing":"replayed","byAgent":false,"hit":true,` +
  `${ACTIVITY}${PREDICTOR}"seal":${PREDICTION}${COMMITMENT}`;

/** zstd's code tables, which each frame would otherwise carry. `ZDICT_finalizeDictionary` made them from the sandbox's messages. */
const ENTROPY_TABLES =
  'N6Qw7ACAAAA0EKginQMwMzMzMzMzMzMzE3IfYkggZhAjSUlJMymHGBJBDAkkU0pTUlJSktRADCRRVVV9BOMAEAAKi0YicUjM7g0ABODI' +
  'BEODhofEycVBxckhUTAgDoUDQYBgHBAJIwEMpygA4YCceTYAAAAEUQSTCREWyaAohWIMwzEQhIw0zwAAAAABAAAABAAAAAgAAAA=';

const TEXT = [
  ...PACKAGES,
  ...COINS,
  MEMORY,
  EVENT,
  'After the same two actions At this turn of the rotation After a run of this length After the same category',
  `"outcome":"would-succeed","activity":{"transaction":"AAA${PLACE}"checkpoint":,"at":1`,
  `${PREDICTOR}${COMMITMENT}","encrypted":"`,
  `{"v":1,${ACTIVITY}`,
  PREDICTION,
  // A page of a packed history holds memories as JSON strings, with the quotes escaped.
  JSON.stringify({ v: 1, text: MEMORY }),
].join('');

export const DICTIONARY = Buffer.concat([Buffer.from(ENTROPY_TABLES, 'base64'), Buffer.from(TEXT)]);
