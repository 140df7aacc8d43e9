import type { Default } from '../../setting.js';

/** What Kubernetes takes for a field that is left out, by the end of the field's path. */
const DEFAULTS: [field: RegExp, value: string][] = [
  [/\.(automount(ServiceAccountToken)?|enableServiceLinks|hostUsers)$/, 'true'],
  [/\.dnsPolicy$/, 'ClusterFirst'],
  [/\.restartPolicy$/, 'Always'],
  [/\.schedulerName$/, 'default-scheduler'],
  [/\.terminationGracePeriodSeconds$/, '30'],
  [/\.terminationMessagePath$/, '/dev/termination-log'],
  [/\.terminationMessagePolicy$/, 'File'],
  [/\.revisionHistoryLimit$/, '10'],
  [/\.progressDeadlineSeconds$/, '600'],
  [/\.minReadySeconds$|Probe\.initialDelaySeconds$/, '0'],
  [/Probe\.periodSeconds$/, '10'],
  [/Probe\.(timeoutSeconds|successThreshold)$/, '1'],
  [/Probe\.failureThreshold$/, '3'],
  [/\.httpGet\.scheme$/, 'HTTP'],
  [/[sS]trategy\.type$/, 'RollingUpdate'],
  [/\.podManagementPolicy$/, 'OrderedReady'],
  [/\.concurrencyPolicy$/, 'Allow'],
  [/\.backoffLimit$/, '6'],
  [/[sS]ervice\.type$/, 'ClusterIP'],
  [/\.sessionAffinity$/, 'None'],
  [/\.(ex|in)ternalTrafficPolicy$/, 'Cluster'],
  [/\.ipFamilyPolicy$/, 'SingleStack'],
  [/\.volumeMode$/, 'Filesystem'],
];

/** Whether a chart's value says no more than Kubernetes assumes without it. Charts name such a value for its field. */
export function isKubernetesDefault(key: string, given: Default): boolean {
  return given.kind === 'value' && DEFAULTS.some(([field, value]) => value === given.value && field.test(`.${key}`));
}
