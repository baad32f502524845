import { Code, ComError } from '../../../bridge/errors.ts';

export const NOT_INSTANTIATED = 605;
export const NOT_IMPLEMENTED = 610;

const TEXTS: Record<number, string> = {
  [NOT_INSTANTIATED]: "The 'Sapgui Component' could not be instantiated.",
  [Code.readOnlyProperty]: 'The property is readonly.',
  [NOT_IMPLEMENTED]: 'The method is not implemented.',
  [Code.invalidWindow]: 'The window is invalid.',
  [Code.invalidArgument]: 'The method got an invalid argument.',
  [Code.indexNotFound]: 'The enumerator of the collection cannot find an element with the specified index.',
  [Code.keyNotEnabled]: 'The virtual key is not enabled.',
  [Code.badIndexType]: 'Bad index type for collection access.',
  [Code.notFoundById]: 'The control could not be found by id.',
  [Code.notFoundByName]: 'The control could not be found by name.',
  [Code.menuDisabled]: 'The menu item is disabled.',
  [Code.accessDenied]: 'Access denied.',
  [Code.imageNotSaved]: 'The image could not be saved.',
  [Code.noSuchLogonEntry]: 'SAP Logon connection entry not found.',
  [Code.callRejected]: 'Call was rejected by callee.',
  [Code.retryLater]: 'The message filter indicated that the application is busy.',
  [Code.staleReference]: 'The server threw an exception.',
  [Code.disconnected]: 'The object invoked has disconnected from its clients.',
  [Code.serverUnavailable]: 'The RPC server is unavailable.',
  [Code.callFailed]: 'The remote procedure call failed.',
  [Code.memberNotFound]: 'Member not found.',
  [Code.typeMismatch]: 'Type mismatch.',
  [Code.unknownName]: 'Unknown name.',
  [Code.badParameterCount]: 'Invalid number of parameters.',
  [Code.engineUnavailable]: 'Operation unavailable.',
};

/** SAP's texts never say which argument or element was meant. */
export function raise(code: number): never {
  throw new ComError(code, TEXTS[code] ?? '');
}

export function invalid(): never {
  return raise(Code.invalidArgument);
}
