# Tells daybook of each command, through the pipe that the file $__daybook_channel names while daybook records.
# It wraps the function that reads a command line, and leaves the prompt to whatever draws it.

function global:__daybook_open {
  $file = [IO.FileStream]::new($global:__daybook_channel, 'Open', 'Read', 'ReadWrite, Delete')
  try { $path = [IO.StreamReader]::new($file).ReadLine() } finally { $file.Dispose() }
  if ($path.StartsWith('\\.\pipe\')) {
    $pipe = [IO.Pipes.NamedPipeClientStream]::new('.', $path.Substring(9), 'Out', 'Asynchronous', 'Anonymous')
    $pipe.Connect(0)
    return $pipe
  }
  # Only its owner can open what is in a folder of this mode.
  if ([int][IO.File]::GetUnixFileMode([IO.Path]::GetDirectoryName($path)) -eq 448) {
    [IO.FileStream]::new($path, 'Open', 'ReadWrite', 'ReadWrite', 0)
  }
}

# Another thread writes, so that the shell never waits. While one message is stuck in a full pipe, no other is sent.
function global:__daybook_send([string]$fields) {
  $state = $global:__daybook
  if (-not [IO.File]::Exists($global:__daybook_channel)) { return }
  $written = [IO.File]::GetLastWriteTimeUtc($global:__daybook_channel)
  if ($state.Writing -and -not $state.Writing.IsCompleted -and $written -eq $state.Written) { return }
  $state.Written = $written
  $pipe = __daybook_open
  if (-not $pipe) { return }
  $now = [DateTimeOffset]::UtcNow.ToUnixTimeSeconds()
  $message = "$([char]30){`"source`":`"shell`",`"id`":`"$PID-$($state.Count)`",`"at`":$now,$fields}`0"
  $bytes = [Text.Encoding]::UTF8.GetBytes($message)
  $state.Writing = $pipe.WriteAsync($bytes, 0, $bytes.Length)
  $state.Writing.ConfigureAwait($false).GetAwaiter().OnCompleted([Delegate]::CreateDelegate([Action], $pipe, 'Dispose'))
}

# The inside of a JSON string. daybook itself escapes control characters.
function global:__daybook_quote([string]$text) {
  $text.Substring(0, [Math]::Min($text.Length, 16000)).Replace('\', '\\').Replace('"', '\"') -replace '[\x00\x1e]'
}

function global:__daybook_begin([string]$line) {
  if ($line -notmatch '^\S') { return }
  $state = $global:__daybook
  $state.Count++
  $state.Text = $line
  $state.Folder = $PWD.Path
  $state.LastError = if ($Error.Count) { $Error[0] }
  __daybook_send '"type":"begin"'
  $state.Clock.Restart()
}

function global:__daybook_end([bool]$succeeded) {
  $state = $global:__daybook
  $text = $state.Text
  $state.Text = $null
  if (-not $text) { return }
  # A cmdlet that fails adds an error and leaves the exit code of an earlier program standing.
  $cmdletFailed = $Error.Count -and -not [object]::ReferenceEquals($Error[0], $state.LastError)
  $native = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
  $code = if ($succeeded) { 0 } elseif ($native -and -not $cmdletFailed) { $native } else { 1 }
  $fields = "`"type`":`"command`",`"exit`":$code,`"durationMs`":$($state.Clock.ElapsedMilliseconds)"
  __daybook_send "$fields,`"cwd`":`"$(__daybook_quote $state.Folder)`",`"text`":`"$(__daybook_quote $text)`""
}

# Runs one of the steps above, so that a failure shows nowhere, not even in $Error.
function global:__daybook_quietly([string]$step, $argument) {
  try { & $step $argument } catch { $global:Error.RemoveAt(0) }
}

if ((Test-Path Function:PSConsoleHostReadLine) -and -not (Test-Path Variable:global:__daybook)) {
  $global:__daybook = @{
    Count = 0; Text = $null; Writing = $null; Written = $null
    Clock = [Diagnostics.Stopwatch]::new(); ReadLine = $function:PSConsoleHostReadLine
  }
  function global:PSConsoleHostReadLine {
    $succeeded = $?
    __daybook_quietly __daybook_end $succeeded
    # The function that is wrapped looks at $? too.
    if (-not $succeeded) { Write-Error '' -ErrorAction Ignore }
    $line = & $global:__daybook.ReadLine
    __daybook_quietly __daybook_begin $line
    $line
  }
}
