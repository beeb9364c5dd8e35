package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/zip"
	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"
)

// ErrPassword is wrapped by the error for an encrypted workbook that the password does not open.
var ErrPassword = errors.New("the password is wrong")

var errNotWorkbook = errors.New("not an Excel workbook, or cut short; open it in Excel and save as .xlsx")

func otherFormat(name string) error {
	return fmt.Errorf("%s cannot be read; open it and save as .xlsx", name)
}

// unlock returns the zip archive in a file. An encrypted workbook is a zip archive within a compound
// file, which is also what an .xls workbook is. The password is "" unless the file was encrypted.
func unlock(file *io.SectionReader, ask func() (string, error)) (plain *io.SectionReader, password string, err error) {
	compound, err := mscfb.New(file)
	if err != nil {
		return file, "", nil //nolint:nilerr // It is not a compound file, so it may be a zip archive.
	}
	if !isEncrypted(compound) {
		return nil, "", otherFormat("an Excel 97-2003 file (.xls)")
	}
	if ask == nil {
		return nil, "", errors.New("the workbook is encrypted, and no password was given")
	}
	if password, err = ask(); err != nil {
		return nil, "", err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, "", err
	}
	if data, err = excelize.Decrypt(data, &excelize.Options{Password: password}); err != nil {
		return nil, "", fmt.Errorf("cannot be decrypted (%w); save it again in Excel", err)
	}
	if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, "", fmt.Errorf("%w; check it and try again", ErrPassword)
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), password, nil
}

func isEncrypted(compound *mscfb.Reader) bool {
	for _, entry := range compound.File {
		if entry.Name == "EncryptedPackage" {
			return true
		}
	}
	return false
}

// encrypt writes what write produces as an encrypted workbook.
func encrypt(w io.Writer, password string, write func(io.Writer) error) error {
	var plain bytes.Buffer
	if err := write(&plain); err != nil {
		return err
	}
	data, err := excelize.Encrypt(plain.Bytes(), &excelize.Options{Password: password})
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// unpackedSize trusts the sizes that the archive declares, because the zip reader enforces them.
func unpackedSize(files []*zip.File, packed int64) (int64, error) {
	var total int64
	for _, file := range files {
		total += int64(min(file.UncompressedSize64, maxUnpacked+1))
	}
	size := humanize.IBytes(uint64(total))
	switch {
	case total > maxUnpacked:
		return 0, fmt.Errorf("unpacks to a size %w", limitError{humanize.IBytes(maxUnpacked)})
	case total > smallWorkbook && total > maxInflation*packed:
		return 0, fmt.Errorf("unpacks to %s, %w", size, tooMany(maxInflation, "times its own size"))
	}
	return total, nil
}
